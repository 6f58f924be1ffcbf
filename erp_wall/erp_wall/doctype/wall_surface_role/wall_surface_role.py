from frappe.model.document import Document


class WallSurfaceRole(Document):
    pass
