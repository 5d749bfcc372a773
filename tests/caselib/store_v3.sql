PRAGMA application_id = 1130915174;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE food_names (
    name_key TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    food TEXT NOT NULL
);
INSERT INTO "food_names" VALUES('red stuff','red stuff','Hot sauce');
CREATE TABLE history (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    recipe_id INTEGER NOT NULL REFERENCES recipes,
    stars INTEGER CHECK (stars BETWEEN 1 AND 5), case_title TEXT NOT NULL DEFAULT '',
    UNIQUE (user_id, recipe_id)
);
INSERT INTO "history" VALUES(1,1,1,4,'');
INSERT INTO "history" VALUES(2,1,2,NULL,'');
INSERT INTO "history" VALUES(3,2,3,5,'');
CREATE TABLE preferences (
    id INTEGER PRIMARY KEY,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    list TEXT NOT NULL,
    name TEXT NOT NULL,
    UNIQUE (user_id, list, name)
);
INSERT INTO "preferences" VALUES(1,1,'diets','vegan');
INSERT INTO "preferences" VALUES(2,1,'pantry','Gin');
INSERT INTO "preferences" VALUES(3,1,'likes','Lime');
INSERT INTO "preferences" VALUES(4,1,'dislikes','Mint');
CREATE TABLE recipes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    identity BLOB NOT NULL UNIQUE,
    digest BLOB NOT NULL,
    listed INTEGER NOT NULL,
    source TEXT NOT NULL,
    title TEXT NOT NULL,
    title_key TEXT NOT NULL,
    body TEXT NOT NULL
, keeper INTEGER REFERENCES users ON DELETE SET NULL);
INSERT INTO "recipes" VALUES(1,X'E5C7E213DBCACF051ACDAB12616E27D6',X'8072890AAF56B03F2011ADD9B82A4E9E',1,'cookbook.xml','Café Rum','café rum','{"title":"Café Rum","lines":[["rum","white rum",5.0,"cl"],"1 cup coffee"],"steps":["Stir."],"kind":"drink","id":"7","servings":2.0,"minutes":5.0,"tags":["warm"]}',NULL);
INSERT INTO "recipes" VALUES(2,X'04788B74DF93A24C9C662FF9119FF112',X'470EDBE6777A2001B32DDB30DD65817A',0,'','Toast','toast','{"title":"Toast","lines":["bread"]}',NULL);
INSERT INTO "recipes" VALUES(3,X'AA1B93AF3046BE3D67EBC3F48BA47089',X'4C3B447737342AF6479958BB51F4EAA9',1,'kept: From Café Rum.','Tea Rum','tea rum','{"title":"Tea Rum","lines":[["5 cl rum","rum",5.0,"cl"],["1 cup tea","tea",1.0,"cup"]],"steps":["Stir."],"kind":"other"}',2);
CREATE TABLE substitutions (
    id INTEGER PRIMARY KEY,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    old TEXT NOT NULL,
    new TEXT NOT NULL,
    both_ways INTEGER NOT NULL,
    UNIQUE (user_id, old, new)
);
INSERT INTO "substitutions" VALUES(1,1,'Gin','Vodka',1);
CREATE TABLE users (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE
);
INSERT INTO "users" VALUES(1,'Ana','ana');
INSERT INTO "users" VALUES(2,'ben','ben');
CREATE TABLE verdict_swaps (
            verdict_id INTEGER NOT NULL REFERENCES verdicts ON DELETE CASCADE,
            old TEXT NOT NULL,
            new TEXT NOT NULL,
            is_good INTEGER NOT NULL,
            PRIMARY KEY (verdict_id, old, new)
        );
INSERT INTO "verdict_swaps" VALUES(1,'Coffee','Tea',1);
CREATE TABLE verdicts (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
            action TEXT NOT NULL CHECK (action IN ('accept', 'correct', 'reject')),
            case_id TEXT NOT NULL,
            case_title TEXT NOT NULL,
            note TEXT NOT NULL,
            recipe_id INTEGER REFERENCES recipes,
            is_kept INTEGER NOT NULL,
            has_listed INTEGER NOT NULL,
            earlier_stars INTEGER
        );
INSERT INTO "verdicts" VALUES(1,2,'correct','1','Café Rum','Replace coffee with tea.',3,1,1,NULL);
CREATE INDEX library ON recipes (listed, id, digest);
CREATE INDEX recipes_by_title ON recipes (title_key);
CREATE INDEX history_by_recipe ON history (recipe_id);
CREATE INDEX verdicts_by_user ON verdicts (user_id);
CREATE INDEX verdicts_by_recipe ON verdicts (recipe_id);
CREATE INDEX recipes_by_keeper ON recipes (keeper);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('recipes',3);
INSERT INTO "sqlite_sequence" VALUES('users',2);
INSERT INTO "sqlite_sequence" VALUES('history',3);
INSERT INTO "sqlite_sequence" VALUES('verdicts',1);
COMMIT;
