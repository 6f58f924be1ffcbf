from erp_wall.audit_log.base_documents import ConfigurationDocument
from erp_wall.cards import validation


class SemanticCard(ConfigurationDocument):
    def before_insert(self) -> None:
        validation.prepare_new_card(self)

    def validate(self) -> None:
        validation.validate_card(self)
