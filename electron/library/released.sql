-- A library as release fe3f728 stores it, sealed with a key of 32 bytes of 7. It never changes.
PRAGMA application_id = 1399353207;
PRAGMA user_version = 1;
PRAGMA journal_mode = WAL;
CREATE TABLE flows (
  id TEXT PRIMARY KEY,
  -- These five repeat the current version, so that the library lists without parsing flows.
  name TEXT NOT NULL,
  title TEXT NOT NULL,
  description TEXT NOT NULL,
  site TEXT NOT NULL,
  read_only INTEGER NOT NULL,
  version INTEGER NOT NULL,
  published INTEGER NOT NULL DEFAULT 0,
  published_version INTEGER,
  published_name TEXT,
  updated_at INTEGER NOT NULL,
  deleted_at INTEGER
) STRICT;
INSERT INTO flows VALUES ('7a6e0d86-8078-4233-852c-4a32a8a18c2f', 'find_orders', 'Edited since', 'Lists orders.', 'https://shop.example', 1, 2, 1, 1, 'find_orders', 1736899200000, NULL);
INSERT INTO flows VALUES ('4e65aca4-f10f-4ed9-9352-d40149e5cdc9', 'draft_flow', 'Never published', 'Lists orders.', 'https://shop.example', 1, 1, 0, NULL, NULL, 1736899200000, NULL);
CREATE UNIQUE INDEX flows_by_name ON flows (name) WHERE deleted_at IS NULL;
CREATE INDEX flows_by_published_name ON flows (published_name);
CREATE TABLE versions (
  flow_id TEXT NOT NULL REFERENCES flows ON DELETE CASCADE,
  version INTEGER NOT NULL,
  flow TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  PRIMARY KEY (flow_id, version)
) STRICT;
INSERT INTO versions VALUES ('7a6e0d86-8078-4233-852c-4a32a8a18c2f', 1, '{"format":"showonce-flow","formatVersion":1,"name":"find_orders","title":"Find Müller’s orders 订单","description":"Lists orders.","sites":["https://shop.example"],"inputs":[{"name":"customer","label":"Customer","description":"","type":"text","example":"Acme"}],"steps":[{"id":"a","kind":"open","url":"https://shop.example/orders"},{"id":"b","kind":"type","target":{"label":"Customer","locators":[{"by":"role","role":"textbox","name":"Customer"}],"fingerprint":{"tag":"input","role":"textbox","name":"Customer","attributes":{},"classes":[],"shape":"form>input","box":{"x":0,"y":0,"width":9,"height":9}}},"value":"{{customer}}"}],"browser":{"width":1280,"height":800,"locale":"en-GB","timeZone":"Europe/London","visible":false},"timeLimits":{"stepSeconds":30,"runSeconds":600}}', 1736899200000);
INSERT INTO versions VALUES ('7a6e0d86-8078-4233-852c-4a32a8a18c2f', 2, '{"format":"showonce-flow","formatVersion":1,"name":"find_orders","title":"Edited since","description":"Lists orders.","sites":["https://shop.example"],"inputs":[{"name":"customer","label":"Customer","description":"","type":"text","example":"Acme"}],"steps":[{"id":"a","kind":"open","url":"https://shop.example/orders"},{"id":"b","kind":"type","target":{"label":"Customer","locators":[{"by":"role","role":"textbox","name":"Customer"}],"fingerprint":{"tag":"input","role":"textbox","name":"Customer","attributes":{},"classes":[],"shape":"form>input","box":{"x":0,"y":0,"width":9,"height":9}}},"value":"{{customer}}"}],"browser":{"width":1280,"height":800,"locale":"en-GB","timeZone":"Europe/London","visible":false},"timeLimits":{"stepSeconds":30,"runSeconds":600}}', 1736899200000);
INSERT INTO versions VALUES ('4e65aca4-f10f-4ed9-9352-d40149e5cdc9', 1, '{"format":"showonce-flow","formatVersion":1,"name":"draft_flow","title":"Never published","description":"Lists orders.","sites":["https://shop.example"],"inputs":[{"name":"customer","label":"Customer","description":"","type":"text","example":"Acme"}],"steps":[{"id":"a","kind":"open","url":"https://shop.example/orders"},{"id":"b","kind":"type","target":{"label":"Customer","locators":[{"by":"role","role":"textbox","name":"Customer"}],"fingerprint":{"tag":"input","role":"textbox","name":"Customer","attributes":{},"classes":[],"shape":"form>input","box":{"x":0,"y":0,"width":9,"height":9}}},"value":"{{customer}}"}],"browser":{"width":1280,"height":800,"locale":"en-GB","timeZone":"Europe/London","visible":false},"timeLimits":{"stepSeconds":30,"runSeconds":600}}', 1736899200000);
CREATE TABLE pictures (id TEXT PRIMARY KEY, jpeg BLOB NOT NULL) STRICT;
INSERT INTO pictures VALUES ('56f5a6e0-752e-4721-a22b-005a85f19543', X'7468756D626E61696C');
INSERT INTO pictures VALUES ('3d58c028-3d4f-404b-884c-973d38595f0f', X'6661696C757265');
CREATE TABLE thumbnails (
  flow_id TEXT NOT NULL REFERENCES flows ON DELETE CASCADE,
  step_id TEXT NOT NULL,
  picture_id TEXT NOT NULL,
  PRIMARY KEY (flow_id, step_id)
) STRICT;
INSERT INTO thumbnails VALUES ('7a6e0d86-8078-4233-852c-4a32a8a18c2f', 'b', '56f5a6e0-752e-4721-a22b-005a85f19543');
CREATE TABLE runs (
  seq INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  flow_id TEXT NOT NULL,
  status TEXT NOT NULL,
  started_at INTEGER NOT NULL,
  -- A step that changes something has begun.
  wrote INTEGER NOT NULL DEFAULT 0,
  summary TEXT NOT NULL,
  detail TEXT NOT NULL
) STRICT;
INSERT INTO runs VALUES (1, 'run-done', '7a6e0d86-8078-4233-852c-4a32a8a18c2f', 'done', 1736899200000, 0, '{"id":"run-done","flowId":"7a6e0d86-8078-4233-852c-4a32a8a18c2f","title":"Find Müller’s orders 订单","tool":"find_orders","version":1,"caller":{"kind":"mcp","name":"Desk"},"inputs":{"customer":"Acme"},"inputLabels":{"customer":"Customer"},"status":"done","startedAt":1736899200000,"durationMs":900}', '{"steps":[{"id":"a","sentence":"Open shop.example/orders","signIn":false,"state":"done"}],"result":{"orders":[{"number":"A-1","total":"12.50"}]},"columns":{"orders":{"number":"Number","total":"Total"}}}');
INSERT INTO runs VALUES (2, 'run-unknown', '7a6e0d86-8078-4233-852c-4a32a8a18c2f', 'unknown', 1736899200000, 1, '{"id":"run-unknown","flowId":"7a6e0d86-8078-4233-852c-4a32a8a18c2f","title":"Find Müller’s orders 订单","tool":"find_orders","version":1,"caller":{"kind":"mcp","name":"Desk"},"inputs":{"customer":"Acme"},"inputLabels":{"customer":"Customer"},"status":"unknown","startedAt":1736899200000,"durationMs":900,"problem":{"code":"timeout","message":"The site did not answer."}}', '{"steps":[{"id":"a","sentence":"Open shop.example/orders","signIn":false,"state":"failed"}]}');
INSERT INTO runs VALUES (3, 'run-failed', '7a6e0d86-8078-4233-852c-4a32a8a18c2f', 'failed', 1736899200000, 0, '{"id":"run-failed","flowId":"7a6e0d86-8078-4233-852c-4a32a8a18c2f","title":"Find Müller’s orders 订单","tool":"find_orders","version":1,"caller":{"kind":"mcp","name":"Desk"},"inputs":{"customer":"Acme"},"inputLabels":{"customer":"Customer"},"status":"failed","startedAt":1736899200000,"durationMs":900,"problem":{"code":"target_missing","message":"Customer is gone."}}', '{"steps":[{"id":"a","sentence":"Open shop.example/orders","signIn":false,"state":"failed"}],"pictureId":"3d58c028-3d4f-404b-884c-973d38595f0f"}');
CREATE INDEX runs_by_flow ON runs (flow_id, seq);
CREATE INDEX runs_under_way ON runs (seq) WHERE status = 'running';
CREATE TABLE sign_ins (
  site TEXT NOT NULL,
  account TEXT NOT NULL,
  -- The steps that sign in, and the sites that they visit.
  procedure TEXT,
  -- Both encrypted.
  secrets BLOB,
  session BLOB,
  -- Grows with each recording, which makes a browser context that holds the older session obsolete.
  revision INTEGER NOT NULL,
  recorded_at INTEGER NOT NULL,
  PRIMARY KEY (site, account)
) STRICT;
INSERT INTO sign_ins VALUES ('https://shop.example', 'ada', '{"steps":[{"id":"s","kind":"type","target":{"label":"User","locators":[{"by":"role","role":"textbox","name":"User"}],"fingerprint":{"tag":"input","role":"textbox","name":"User","attributes":{},"classes":[],"shape":"form>input","box":{"x":0,"y":0,"width":9,"height":9}}},"value":"ada"}],"sites":["https://shop.example"]}', X'3D49A206EAFDDF19F1C7A4BFB2EF0BDCE287B778DF04855596C02DD6371E151B7885AE6419C1A751723A5E70776E18968BD75B463FA21092CFB967B21F4B5F24DCE2A056A66A28434F823145E6941AC0AD6C0834055ACDB5B8A73F0624686FF75E9BC160D6123D8DEA757916745F2E8F7B3B0C0F66DB351E', X'CAF2947B3819F72624121E31A9ACC8017631CAE1EFC895BE17CDE370A591AD0483101D4AD79BF071A47207D0DC0971FAF9251CFEB236874E898AD1B14D1063CF0D6423EDF4A4D111C0A822F0A783C8F3875F57C4EF3C3D8E729794593EAE986D6FDB5F099A4ACB431C33AD68E61BD6873EE773F5F0EA7EBE3B21006E06C66937FEFED277B40A958E5E175D44303E875C53953967DF0D29A2E6B544417BFB6222005A78A45D05B227D7D78C40F71876C969533D0FF39154670E86382F7D3946A3F5BC32225CC6EFE6AC250B45922C34B0', 1, 1736899200000);
CREATE TABLE drafts (id TEXT PRIMARY KEY, draft TEXT NOT NULL) STRICT;
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
INSERT INTO settings VALUES ('theme', '"dark"');
INSERT INTO settings VALUES ('port', '50123');
INSERT INTO settings VALUES ('httpToken', '"0jnBfAIiKzAoJL1mGWqS9mkgsnmUV19yNxRsx0nOn9liOYW/Uq2c92IMarY="');
