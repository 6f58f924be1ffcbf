"""Posts a month of seeded random transactions in the USD edge-case company."""

import random
from collections import Counter, defaultdict, deque

from tests.support.harness import generate_unique_name
from tests.support.metric_edge_cases import USD_FACTORY
from tests.support.transactions import build_date, build_line, insert_document


class RandomMonth:
    """Posts random transactions, and tracks the expected figures in cents."""

    def __init__(self, seed, month):
        self.rng, self.month, self.group = random.Random(seed), month, generate_unique_name("Random")
        insert_document("Item Group", item_group_name=self.group, parent_item_group="All Item Groups")
        self.layers = {
            USD_FACTORY.create_item(generate_unique_name("R"), self.group).name: deque() for _ in range(3)
        }
        self.customer = insert_document("Customer", customer_name=generate_unique_name("Random")).name
        self.supplier = insert_document("Supplier", supplier_name=generate_unique_name("Random")).name
        self.expected_cents, self.sales = defaultdict(Counter), []
        for day in range(1, 25):
            actions = (
                self.post_purchase,
                self.post_sale,
                self.post_sale,
                self.post_sale,
                self.collect_payment,
                self.return_goods,
                self.cancel_sale,
            )
            action = self.post_purchase if day < 3 else self.rng.choice(actions)
            action(build_date(f"{month}-{day:02}"))

    def post_purchase(self, posting_date):
        lots = {item: [self.rng.randint(3, 9), self.rng.randint(100, 900)] for item in self.layers}
        USD_FACTORY.post_purchase_invoice(
            posting_date,
            self.supplier,
            *(build_line(item, qty, cents / 100) for item, (qty, cents) in lots.items()),
        )
        for item, (qty, cents) in lots.items():
            self.layers[item].extend([cents] * qty)
            self.expected_cents["purchases"][item] += qty * cents

    def post_sale(self, posting_date):
        item = max(self.layers, key=lambda name: len(self.layers[name]))
        qty, cents = self.rng.randint(1, min(4, len(self.layers[item]))), self.rng.randint(500, 2000)
        invoice = USD_FACTORY.post_sales_invoice(
            posting_date, self.customer, build_line(item, qty, cents / 100), disable_rounded_total=1
        )
        costs = [self.layers[item].popleft() for _ in range(qty)]
        self.sales.append((invoice, item, cents, costs))
        self._record_sale(item, qty * cents, sum(costs))

    def collect_payment(self, posting_date):
        if self.sales:
            invoice, _, cents, _ = self.sales.pop(self.rng.randrange(len(self.sales)))
            USD_FACTORY.post_payment(invoice, posting_date, cents / 100)
            self.expected_cents["received"]["all"] += cents

    def return_goods(self, posting_date):
        if self.sales and len(set(self.sales[-1][3])) == 1:
            invoice, item, cents, costs = self.sales.pop()
            USD_FACTORY.post_mapped_document(
                invoice,
                "make_sales_return",
                posting_date,
                qty=-1,
                update_outstanding_for_self=self.rng.randint(0, 1),
            )
            self.layers[item].append(costs[0])
            self._record_sale(item, -cents, -costs[0])

    def cancel_sale(self, posting_date):
        USD_FACTORY.post_sales_invoice(
            posting_date, self.customer, build_line("T-CARE", 1, 999), update_stock=0
        ).cancel()

    def _record_sale(self, item, revenue, cost):
        self.expected_cents["revenue"][item] += revenue
        self.expected_cents["cost"][item] += cost
