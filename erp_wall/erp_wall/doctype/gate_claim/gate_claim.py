from erp_wall.ledger.records import Immutable


class GateClaim(Immutable):
    pass
