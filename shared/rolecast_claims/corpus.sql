-- A position is a document's place in the corpus. The copies of a text share a subject.
CREATE TABLE texts (
    position BIGINT, subject TEXT, id TEXT, date TEXT, wording TEXT, text TEXT, columns MAP(TEXT, TEXT)
);
CREATE TABLE names (position BIGINT, name TEXT, type TEXT);
CREATE TABLE statements (
    position BIGINT, start INT, holder TEXT, holder_named BOOL, tag TEXT, actor TEXT, actor_named BOOL,
    target TEXT, target_named BOOL, roleset TEXT, lemma TEXT, status TEXT, polarity TEXT, tense TEXT,
    confidence DOUBLE, sentence INT[], marks STRUCT(part TEXT, start INT, "end" INT)[]
);
CREATE TABLE amendments (position BIGINT, start INT, part TEXT, found TEXT, name TEXT);
CREATE TABLE actors (name TEXT, actor TEXT, reason TEXT, mentions BIGINT, is_person BOOL, key TEXT);

CREATE VIEW spellings AS
SELECT name, type, count(*) FROM names GROUP BY ALL
UNION SELECT holder, NULL, 0 FROM statements WHERE holder_named
UNION SELECT actor, NULL, 0 FROM statements WHERE actor_named
UNION SELECT target, NULL, 0 FROM statements WHERE target_named
UNION SELECT tag, NULL, 0 FROM statements WHERE tag NOTNULL
UNION SELECT name, NULL, 0 FROM amendments WHERE name NOTNULL;

CREATE VIEW fixes AS SELECT subject, start, part, found, name FROM amendments JOIN texts USING (position);

-- A tag beside a quotation is its speaker, and so its "je", once the corpus knows it for a person.
CREATE VIEW amended AS
SELECT s.* EXCLUDE (tag) REPLACE (
        s.holder_named OR h.part NOTNULL OR person.name NOTNULL AS holder_named,
        s.actor_named OR a.part NOTNULL AS actor_named,
        s.target_named OR t.part NOTNULL AS target_named,
        if(h.part NOTNULL, h.name, coalesce(
            person.name, if(s.tag = s.holder AND NOT s.holder_named, '(someone)', s.holder)
        )) AS holder,
        if(a.part NOTNULL, a.name, coalesce(if(s.actor = s.holder, person.name, NULL), s.actor)) AS actor,
        if(t.part NOTNULL, t.name, coalesce(if(s.target = s.holder, person.name, NULL), s.target)) AS target
    ),
    texts.* EXCLUDE (position, subject),
    {holder: s.holder, actor: s.actor, target: s.target} AS found,
    list_filter([h.part, a.part, t.part], lambda part: part NOTNULL) AS corrected
FROM statements s JOIN texts USING (position)
LEFT JOIN (FROM actors WHERE is_person) person ON person.name = s.tag
LEFT JOIN (FROM fixes WHERE part = 'holder') h
    ON h.subject = texts.subject AND h.start = s.start AND h.found IS NOT DISTINCT FROM s.holder
LEFT JOIN (FROM fixes WHERE part = 'actor') a
    ON a.subject = texts.subject AND a.start = s.start AND a.found IS NOT DISTINCT FROM s.actor
LEFT JOIN (FROM fixes WHERE part = 'target') t
    ON t.subject = texts.subject AND t.start = s.start AND t.found IS NOT DISTINCT FROM s.target;

CREATE VIEW claims AS
SELECT c.* REPLACE (
        coalesce(h.actor, c.holder) AS holder,
        coalesce(a.actor, c.actor) AS actor,
        coalesce(t.actor, c.target) AS target,
        h.actor NOTNULL AS holder_named, a.actor NOTNULL AS actor_named, t.actor NOTNULL AS target_named
    )
FROM amended c
LEFT JOIN actors h ON h.name = if(c.holder_named, c.holder, NULL)
LEFT JOIN actors a ON a.name = if(c.actor_named, c.actor, NULL)
LEFT JOIN actors t ON t.name = if(c.target_named, c.target, NULL);
