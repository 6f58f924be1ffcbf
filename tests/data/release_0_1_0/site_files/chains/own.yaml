Prospect > Supplier:
  mapper: own_app.mappers.make_supplier
