from erp_wall.audit_log.base_documents import ConfigurationDocument


class WallSettings(ConfigurationDocument):
    pass
