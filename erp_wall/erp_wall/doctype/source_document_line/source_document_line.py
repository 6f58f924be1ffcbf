from frappe.model.document import Document


class SourceDocumentLine(Document):
    pass
