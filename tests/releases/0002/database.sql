BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE audit (
	id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	actor VARCHAR(100) NOT NULL, 
	action VARCHAR(32) NOT NULL, 
	request_id VARCHAR(16) NOT NULL, 
	detail JSON, 
	PRIMARY KEY (id)
);
INSERT INTO "audit" VALUES(1,'2027-01-04 02:00:00.000000','BO','requested','R-8TUWN4NHSK','{"kind": "viewing", "summary": "a viewing of Birch Court on Tue 5 Jan 2027, 15:00 (Asia/Shanghai)"}');
INSERT INTO "audit" VALUES(2,'2027-01-04 02:00:00.000000','SAM','approved','R-8TUWN4NHSK',NULL);
INSERT INTO "audit" VALUES(3,'2027-01-04 02:00:00.000000','house-agent','applied','R-8TUWN4NHSK','{"added": {"id": "B-DEEXPJK2NM", "request_id": "R-8TUWN4NHSK", "kind": "viewing", "listing_id": "AU-2", "renter": "BO", "starts": "2027-01-05T07:00:00Z", "ends": "2027-01-05T07:30:00Z", "rent": 1400.0, "currency": "USD", "status": "confirmed"}, "cancelled": null}');
INSERT INTO "audit" VALUES(4,'2027-01-04 02:00:00.000000','ANN','requested','R-FENWT2QG5D','{"kind": "lease", "summary": "a lease of Alder Court from Mon 1 Mar 2027 to Tue 29 Feb 2028"}');
CREATE TABLE bookings (
	id VARCHAR(16) NOT NULL, 
	request_id VARCHAR(16) NOT NULL, 
	kind VARCHAR(16) NOT NULL, 
	listing_id VARCHAR(128) NOT NULL, 
	renter VARCHAR(100) NOT NULL, 
	starts DATETIME NOT NULL, 
	ends DATETIME NOT NULL, 
	rent DOUBLE NOT NULL, 
	currency VARCHAR(3), 
	status VARCHAR(16) NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (request_id), 
	FOREIGN KEY(request_id) REFERENCES requests (id), 
	FOREIGN KEY(listing_id) REFERENCES listings (id)
);
INSERT INTO "bookings" VALUES('B-DEEXPJK2NM','R-8TUWN4NHSK','viewing','AU-2','BO','2027-01-05 07:00:00.000000','2027-01-05 07:30:00.000000',1400.0,'USD','confirmed');
CREATE TABLE conversations (
	thread_id VARCHAR(150) NOT NULL, 
	checkpoint_id VARCHAR(64) NOT NULL, 
	PRIMARY KEY (thread_id)
);
INSERT INTO "conversations" VALUES('BO','1f2004aa-8ad3-6e41-800a-f13c8c52a909');
INSERT INTO "conversations" VALUES('ANN','1f2004aa-8c35-6ee8-800a-1c6a6394c77a');
CREATE TABLE jobs (
	id INTEGER NOT NULL, 
	"key" VARCHAR(200) NOT NULL, 
	lane VARCHAR(200) NOT NULL, 
	kind VARCHAR(40) NOT NULL, 
	payload JSON, 
	status VARCHAR(16) NOT NULL, 
	due_at DATETIME NOT NULL, 
	created_at DATETIME NOT NULL, 
	starts INTEGER NOT NULL, 
	failures INTEGER NOT NULL, 
	error TEXT, 
	PRIMARY KEY (id), 
	UNIQUE ("key")
);
INSERT INTO "jobs" VALUES(1,'ae5ea13e83a74e4ba2603f2db7a33c30','listings','listings_changed',NULL,'done','2000-01-01 00:00:00.000000','2026-12-25 10:05:05.751963',1,0,NULL);
INSERT INTO "jobs" VALUES(2,'e548cd115bde4b2187a9fbc3cdd0abf2','request:R-8TUWN4NHSK','advance_request',NULL,'done','2000-01-01 00:00:00.000000','2026-12-25 10:05:05.963535',1,0,NULL);
INSERT INTO "jobs" VALUES(3,'978a6347ab8c47f4b746a1bcd9c6af43','to:staff','card',NULL,'done','2000-01-01 00:00:00.000000','2026-12-25 10:05:05.987916',1,0,NULL);
INSERT INTO "jobs" VALUES(4,'1b1a02f3ad9443e19f37d7eece8f96c7','request:R-8TUWN4NHSK','expire_request','{"request_id": "R-8TUWN4NHSK"}','waiting','2027-01-05 07:00:00.000000','2026-12-25 10:05:05.988721',0,0,NULL);
INSERT INTO "jobs" VALUES(5,'660ca9d3258842b9866331e4ea566462','request:R-8TUWN4NHSK','raise_request_again','{"request_id": "R-8TUWN4NHSK"}','waiting','2027-01-04 06:00:00.000000','2026-12-25 10:05:05.988858',0,0,NULL);
INSERT INTO "jobs" VALUES(6,'b49d1c85d8594ca5aba230e233caecb1','request:R-8TUWN4NHSK','click',NULL,'done','2000-01-01 00:00:00.000000','2026-12-25 10:05:06.005363',1,0,NULL);
INSERT INTO "jobs" VALUES(7,'597d9d7883c8442fa2981007b691fe57','request:R-8TUWN4NHSK','advance_request',NULL,'done','2000-01-01 00:00:00.000000','2026-12-25 10:05:06.009639',1,0,NULL);
INSERT INTO "jobs" VALUES(8,'ab01b0eb922044569d65155d34d99b9b','to:staff','card',NULL,'done','2000-01-01 00:00:00.000000','2026-12-25 10:05:06.009809',1,0,NULL);
INSERT INTO "jobs" VALUES(9,'cdb579ccdd8b41a3b15d3def580cf9a2','request:R-8TUWN4NHSK','remind_of_viewing','{"booking_id": "B-DEEXPJK2NM"}','waiting','2027-01-05 05:00:00.000000','2026-12-25 10:05:06.033122',0,0,NULL);
INSERT INTO "jobs" VALUES(10,'a06c44a0c42c41f79ae1e21f2d6902cd','request:R-8TUWN4NHSK','advance_request',NULL,'done','2000-01-01 00:00:00.000000','2026-12-25 10:05:06.036516',1,0,NULL);
INSERT INTO "jobs" VALUES(11,'1b783dd37a554c2d89abfbf2494a0f78','to:staff','card',NULL,'done','2000-01-01 00:00:00.000000','2026-12-25 10:05:06.036657',1,0,NULL);
INSERT INTO "jobs" VALUES(12,'71ec9bdf553f4a7e8804856b38f6f631','to:BO','post',NULL,'done','2000-01-01 00:00:00.000000','2026-12-25 10:05:06.037249',1,0,NULL);
INSERT INTO "jobs" VALUES(13,'3b142c04f4854ef789a986f7a537b5ec','request:R-FENWT2QG5D','advance_request',NULL,'done','2000-01-01 00:00:00.000000','2026-12-25 10:05:06.099705',1,0,NULL);
INSERT INTO "jobs" VALUES(14,'d74543043afe4f059a0c2d45bd3628a3','to:staff','card',NULL,'done','2000-01-01 00:00:00.000000','2026-12-25 10:05:06.115071',1,0,NULL);
INSERT INTO "jobs" VALUES(15,'ca915ec1d0814febb0e1c80b91bbd97c','request:R-FENWT2QG5D','expire_request','{"request_id": "R-FENWT2QG5D"}','waiting','2027-01-06 02:00:00.000000','2026-12-25 10:05:06.115531',0,0,NULL);
INSERT INTO "jobs" VALUES(16,'e7c834a8f1894efeaff4e3b336b9298e','request:R-FENWT2QG5D','raise_request_again','{"request_id": "R-FENWT2QG5D"}','waiting','2027-01-04 06:00:00.000000','2026-12-25 10:05:06.115619',0,0,NULL);
CREATE TABLE lanes (
	name VARCHAR(200) NOT NULL, 
	token VARCHAR(32), 
	free_at DATETIME NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "lanes" VALUES('listings',NULL,'2000-01-01 00:00:00.000000');
INSERT INTO "lanes" VALUES('request:R-8TUWN4NHSK',NULL,'2000-01-01 00:00:00.000000');
INSERT INTO "lanes" VALUES('to:staff',NULL,'2000-01-01 00:00:00.000000');
INSERT INTO "lanes" VALUES('to:BO',NULL,'2000-01-01 00:00:00.000000');
INSERT INTO "lanes" VALUES('request:R-FENWT2QG5D',NULL,'2000-01-01 00:00:00.000000');
CREATE TABLE listing_contacts (
	listing_id VARCHAR(128) NOT NULL, 
	owner_name VARCHAR(200), 
	owner_phone VARCHAR(200), 
	owner_email VARCHAR(200), 
	unmasked_description TEXT, 
	PRIMARY KEY (listing_id), 
	FOREIGN KEY(listing_id) REFERENCES listings (id) ON DELETE CASCADE
);
CREATE TABLE listings (
	id VARCHAR(128) NOT NULL, 
	title VARCHAR(500), 
	city VARCHAR(120), 
	state VARCHAR(120), 
	district VARCHAR(120), 
	neighbourhood VARCHAR(120), 
	compound VARCHAR(120), 
	address VARCHAR(500), 
	rent DOUBLE NOT NULL, 
	currency VARCHAR(3), 
	bedrooms DOUBLE, 
	living_rooms INTEGER, 
	bathrooms DOUBLE, 
	size_m2 DOUBLE, 
	rental_type VARCHAR(16), 
	orientation VARCHAR(80), 
	floor INTEGER, 
	floor_level VARCHAR(16), 
	total_floors INTEGER, 
	station VARCHAR(120), 
	metro_lines VARCHAR(200), 
	metro_m INTEGER, 
	features VARCHAR(2000), 
	description TEXT, 
	photo_url TEXT, 
	url TEXT, 
	latitude DOUBLE, 
	longitude DOUBLE, 
	available_from DATE, 
	deposit VARCHAR(200), 
	fees VARCHAR(200), 
	status VARCHAR(16) NOT NULL, 
	source VARCHAR(200), 
	let_until DATE, 
	PRIMARY KEY (id)
);
INSERT INTO "listings" VALUES('BJ-1','青禾苑1号','北京',NULL,'朝阳',NULL,NULL,NULL,3000.0,'CNY',2.0,1,NULL,60.0,NULL,',south,north,',NULL,NULL,NULL,NULL,NULL,300,',elevator,',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'available',NULL,NULL);
INSERT INTO "listings" VALUES('BJ-2','青禾苑2号','北京',NULL,'海淀',NULL,NULL,NULL,3600.0,'CNY',2.0,NULL,NULL,60.0,NULL,',east,',NULL,NULL,NULL,NULL,NULL,1500,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'available',NULL,NULL);
INSERT INTO "listings" VALUES('BJ-3','青禾苑3号','北京',NULL,'朝阳','望京',NULL,NULL,4200.0,'CNY',2.0,NULL,NULL,60.0,NULL,',south,',NULL,NULL,NULL,NULL,NULL,NULL,',balcony,elevator,',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'available',NULL,NULL);
INSERT INTO "listings" VALUES('BJ-4','青禾苑4号','北京',NULL,'朝阳',NULL,NULL,NULL,5000.0,'CNY',2.0,NULL,NULL,60.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,',pets,dogs,',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'available',NULL,NULL);
INSERT INTO "listings" VALUES('BJ-5','青禾苑5号','北京',NULL,'朝阳',NULL,NULL,NULL,5300.0,'CNY',2.0,NULL,NULL,60.0,NULL,',west,',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'available',NULL,NULL);
INSERT INTO "listings" VALUES('BJ-6','青禾苑6号','北京',NULL,'朝阳',NULL,NULL,NULL,4000.0,'CNY',1.0,NULL,NULL,60.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'available',NULL,NULL);
INSERT INTO "listings" VALUES('BJ-7','青禾苑7号','北京',NULL,'朝阳',NULL,NULL,NULL,4100.0,'CNY',2.0,NULL,NULL,60.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'off_market',NULL,NULL);
INSERT INTO "listings" VALUES('AU-1','Alder Court','Austin','TX','Hyde Park',NULL,NULL,'1 Alder St',1500.0,'USD',2.0,NULL,1.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,',pets,cats,',NULL,NULL,NULL,NULL,NULL,NULL,'$500','$40 a month for water','available',NULL,NULL);
INSERT INTO "listings" VALUES('AU-2','Birch Court','Austin','TX','Hyde Park',NULL,NULL,NULL,1400.0,'USD',2.0,NULL,1.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,',parking,','A quiet top floor.',NULL,NULL,NULL,NULL,NULL,NULL,NULL,'available',NULL,NULL);
INSERT INTO "listings" VALUES('AU-3','Cedar Court','Austin','TX','Hyde Park',NULL,NULL,NULL,1750.0,'USD',2.0,NULL,1.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,',pets,balcony,',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'available',NULL,NULL);
INSERT INTO "listings" VALUES('AU-4','Dogwood Court','Austin','TX','Zilker',NULL,NULL,NULL,1800.0,'USD',2.0,NULL,1.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'available',NULL,NULL);
INSERT INTO "listings" VALUES('AU-5','Elm Court','Austin','TX','Hyde Park',NULL,NULL,NULL,1200.0,'USD',2.0,NULL,1.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'available',NULL,NULL);
INSERT INTO "listings" VALUES('AU-6','Fir Court','Austin','TX','Hyde Park',NULL,NULL,NULL,1650.0,'USD',2.0,NULL,1.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'2027-06-01',NULL,NULL,'available',NULL,NULL);
INSERT INTO "listings" VALUES('AU-7','Ginkgo Court','Austin','TX','Hyde Park',NULL,NULL,NULL,1100.0,'USD',2.0,NULL,1.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'available',NULL,NULL);
INSERT INTO "listings" VALUES('AU-8','Hazel Court','Austin','TX','Hyde Park',NULL,NULL,NULL,2100.0,'USD',2.0,NULL,1.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'available',NULL,NULL);
INSERT INTO "listings" VALUES('AU-9','Ivy Court','Austin','TX','Hyde Park',NULL,NULL,NULL,900.0,'USD',0.0,NULL,1.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'available',NULL,NULL);
CREATE TABLE listings_revision (
	id INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "listings_revision" VALUES(1,1);
CREATE TABLE renters (
	id VARCHAR(100) NOT NULL, 
	language VARCHAR(2), 
	preferences JSON, 
	staff_thread VARCHAR(40), 
	staff_thread_until DATETIME, 
	called_staff_at DATETIME, 
	PRIMARY KEY (id)
);
INSERT INTO "renters" VALUES('BO','en','{"city": "Austin", "rent_max": 1800}',NULL,NULL,NULL);
INSERT INTO "renters" VALUES('ANN','en','{"city": "Austin", "rent_max": 1800}',NULL,NULL,NULL);
CREATE TABLE requests (
	id VARCHAR(16) NOT NULL, 
	kind VARCHAR(32) NOT NULL, 
	status VARCHAR(16) NOT NULL, 
	requester VARCHAR(100) NOT NULL, 
	channel VARCHAR(40), 
	thread VARCHAR(40), 
	language VARCHAR(2) NOT NULL, 
	zone VARCHAR(64), 
	listing_id VARCHAR(128), 
	payload JSON NOT NULL, 
	offer JSON, 
	words TEXT, 
	phone VARCHAR(40), 
	note TEXT, 
	asked_at DATETIME NOT NULL, 
	expires_at DATETIME, 
	decision VARCHAR(16), 
	decided_by VARCHAR(100), 
	decided_at DATETIME, 
	reason JSON, 
	card_channel VARCHAR(40), 
	card_message VARCHAR(40), 
	PRIMARY KEY (id)
);
INSERT INTO "requests" VALUES('R-8TUWN4NHSK','viewing','approved','BO',NULL,NULL,'en',NULL,'AU-2','{"starts": "2027-01-05T07:00:00Z", "ends": "2027-01-05T07:30:00Z", "flat": {"id": "AU-2", "title": "Birch Court", "city": "Austin", "state": "TX", "district": "Hyde Park", "rent": 1400, "currency": "USD", "bedrooms": 2, "bathrooms": 1}}',NULL,'book a viewing of the second one tomorrow at 3pm',NULL,NULL,'2027-01-04 02:00:00.000000','2027-01-05 07:00:00.000000','approve','SAM','2027-01-04 02:00:00.000000',NULL,'STAFF','R-8TUWN4NHSK');
INSERT INTO "requests" VALUES('R-FENWT2QG5D','lease','pending','ANN',NULL,NULL,'en',NULL,'AU-1','{"starts": "2027-03-01T00:00:00Z", "ends": "2028-03-01T00:00:00Z", "months": 12, "flat": {"id": "AU-1", "title": "Alder Court", "city": "Austin", "state": "TX", "district": "Hyde Park", "address": "1 Alder St", "rent": 1500, "currency": "USD", "bedrooms": 2, "bathrooms": 1, "deposit": "$500", "fees": "$40 a month for water"}}',NULL,'I''ll take the first one from 2027-03-01 for 12 months',NULL,NULL,'2027-01-04 02:00:00.000000','2027-01-06 02:00:00.000000',NULL,NULL,NULL,NULL,'STAFF','R-FENWT2QG5D');
CREATE TABLE saved_searches (
	id VARCHAR(16) NOT NULL, 
	renter VARCHAR(100) NOT NULL, 
	channel VARCHAR(40), 
	language VARCHAR(2) NOT NULL, 
	criteria JSON NOT NULL, 
	currency VARCHAR(3), 
	seen JSON NOT NULL, 
	PRIMARY KEY (id)
);
CREATE INDEX listings_search ON listings (city, status, bedrooms, rent, let_until);
CREATE INDEX jobs_due ON jobs (status, due_at, lane);
CREATE INDEX jobs_lane ON jobs (lane, created_at);
CREATE INDEX saved_searches_renter ON saved_searches (renter);
CREATE INDEX requests_requester ON requests (requester, status);
CREATE INDEX requests_queue ON requests (status, asked_at);
CREATE INDEX requests_listing ON requests (listing_id, status);
CREATE INDEX audit_request ON audit (request_id);
CREATE TRIGGER audit_no_update BEFORE UPDATE ON audit BEGIN SELECT RAISE(ABORT, 'the audit log is only ever added to'); END;
CREATE TRIGGER audit_no_delete BEFORE DELETE ON audit BEGIN SELECT RAISE(ABORT, 'the audit log is only ever added to'); END;
CREATE INDEX bookings_listing ON bookings (listing_id, kind, ends);
CREATE INDEX bookings_renter ON bookings (renter, ends);
COMMIT;
