# find_card replaces each of these words with the key of its list, in both queries and cards.
customer: [client, clientele]
supplier: [vendor]
employee: [staff, worker]
company: [firm]
warehouse: [storeroom, stockroom]
