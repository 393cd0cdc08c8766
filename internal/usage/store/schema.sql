CREATE TABLE applications (
  id     INTEGER PRIMARY KEY,
  name   TEXT NOT NULL,
  digest TEXT UNIQUE -- of the classes, in hex; NULL for a run of TASS 0.4.1
);

-- The class name prefixes that were surveyed in each application.
CREATE TABLE prefixes (
  application INTEGER NOT NULL REFERENCES applications,
  prefix      TEXT NOT NULL, -- '' denotes a whole platform
  PRIMARY KEY (application, prefix)
) WITHOUT ROWID;

CREATE TABLE symbols (
  id         INTEGER PRIMARY KEY,
  class      TEXT NOT NULL, -- java.util.Map$Entry
  member     TEXT NOT NULL, -- out, or add(int, java.lang.Object); '' for the class itself
  descriptor TEXT NOT NULL, -- the member's JVM descriptor; '' from TASS 0.4.1
  package    TEXT AS (rtrim(rtrim(class, replace(class, '.', '')), '.')),
  kind       TEXT AS (CASE WHEN member = '' THEN 'class' WHEN member LIKE '%)' THEN 'method' ELSE 'field' END),
  UNIQUE (class, member, descriptor)
);

-- The users of each symbol as a bit set, 64 applications per row. The view "uses" unpacks it.
CREATE TABLE blocks (
  block  INTEGER NOT NULL,
  symbol INTEGER NOT NULL REFERENCES symbols,
  bits   INTEGER NOT NULL, -- bit i is set if application 64 * block + i refers to the symbol
  PRIMARY KEY (block, symbol)
) WITHOUT ROWID;

-- One row for each application and symbol that it refers to. The block is
-- matched in both directions, so that a query can start from either side.
CREATE VIEW uses AS
SELECT a.id AS application_id, a.name AS application, a.digest,
       s.id AS symbol_id, s.kind, s.package, s.class, s.member, s.descriptor
FROM applications AS a
JOIN blocks AS b ON b.block = a.id / 64 AND a.id BETWEEN b.block * 64 AND b.block * 64 + 63
JOIN symbols AS s ON s.id = b.symbol
WHERE b.bits >> (a.id % 64) & 1;

CREATE TRIGGER forget AFTER DELETE ON applications BEGIN
  DELETE FROM prefixes WHERE application = old.id;
  UPDATE blocks SET bits = bits & ~(1 << (old.id % 64)) WHERE block = old.id / 64 AND bits >> (old.id % 64) & 1;
  DELETE FROM blocks WHERE block = old.id / 64 AND bits = 0;
END;
