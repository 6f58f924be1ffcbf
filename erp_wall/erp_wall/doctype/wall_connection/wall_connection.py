from erp_wall.ledger.records import Immutable


class WallConnection(Immutable):
    pass
