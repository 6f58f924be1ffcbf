from frappe.model.document import Document


class WallSurfaceCard(Document):
    pass
