from erp_wall.ledger.records import Immutable


class WallOAuthClient(Immutable):
    pass
