personal: [Gender, Salutation]
