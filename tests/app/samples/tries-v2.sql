INSERT INTO "pars" VALUES('2027-01-01',0,X'6D4307',160);
INSERT INTO "pars" VALUES('2027-01-01',1,X'02',118);
INSERT INTO "pars" VALUES('2027-01-01',2,X'693A',66);
INSERT INTO "pars" VALUES('2027-01-01',3,X'12',77);
INSERT INTO "pars" VALUES('2027-01-01',4,X'C6',0);
INSERT INTO "tries" VALUES('a','2027-01-01','{"key":"2027-01-01","code":"2027-01-01","name":"North","on_time":true,"table_code":"TVKGDR","match_id":"769ce2f37294ced9bc925032","result":{"code":"1-avhg64tunabtmkrnanymnzybaeaadgyba3wxv6q6","points":[0,103,54,122,0],"assisted":false}}');
INSERT INTO "tries" VALUES('a','05123ae20f24944150fd8a1419bf54bf','{"key":"05123ae20f24944150fd8a1419bf54bf","code":"1-avhg64tunabqayicblgd6xywdahkfl4pa7ewkq72","name":"North","on_time":false,"table_code":null,"match_id":"13bde5393d5b0b2583346d97","result":{"code":"1-avhg64tunabqayicblgd6xywdahkfl4pa7ewkq72","points":[1],"assisted":false}}');
