# Doctypes that Frappe added after 16.18, up to 16.60.
secrets:
  - Automation Run
  - Flow Agent Memory
  - Flow Knowledge Base
  - Flow Knowledge Chunk
  - Flow Knowledge Settings
  - Flow Knowledge Source
  - Flow Model
  - Flow Provider
  - Flow Run
  - Flow Session
  - Flow Settings
  - Studio AI Message
  - Studio AI Session
  - Studio Settings
  - Web Form Request

code:
  - Automation Flow
  - Automation Settings
  - Flow Agent
  - Flow Skill
  - Flow Tool
  - Flow Trigger
  - Print Format Snippet
  - Studio App
  - Studio App File
  - Studio Component
  - Studio Page

internal:
  - Attachment Queue
  - Automation Event Subscription
  - Automation Trigger Queue
  - Custom Sidebar
  - Custom Workspace
  - Dock
  - DocType Settings Map
  - DuckDB Sync
  - Notification Type
  - Sidebar
