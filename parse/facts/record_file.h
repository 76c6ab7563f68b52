/* The JSON files in the folders of `jflame record`. Each opens with this key and the format's version. */
#pragma once

#define RECORD_FORMAT_KEY "jflame_record"
enum { RECORD_FORMAT = 1 };
