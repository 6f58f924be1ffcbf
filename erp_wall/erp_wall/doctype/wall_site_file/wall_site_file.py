from erp_wall.audit_log.base_documents import ImmutableDocument


class WallSiteFile(ImmutableDocument):
    pass
