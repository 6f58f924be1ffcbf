from frappe.model.document import Document


class DriftReview(Document):
    """Stores the snapshot at a permlevel that no role has, so only accepting the findings changes it."""
