secrets:
  - Video Settings

internal:
  - BOM Update Tool
  - Rename Tool
