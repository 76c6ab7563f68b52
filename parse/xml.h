/* What the readers of XML share. */
#pragma once

#include <expat.h>
#include <stdbool.h>
#include <string.h>

#include "base/memory.h"

/* Whether the bytes were well-formed. Expat is not told that the file ends, so the reader looks for its end.
 */
static inline bool xml_feed(XML_Parser parser, const char *bytes, size_t count)
{
    /* Expat refuses blank lines before the declaration. */
    while (count && XML_GetCurrentByteIndex(parser) <= 0 && *bytes && strchr(" \t\r\n", *bytes)) {
        bytes++;
        count--;
    }
    bool parsed = XML_Parse(parser, bytes, (int)count, XML_FALSE) == XML_STATUS_OK;
    memory_require(XML_GetErrorCode(parser) == XML_ERROR_NO_MEMORY ? NULL : parser);
    return parsed;
}

/* "" if the element lacks it. */
static inline const char *xml_attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], name) == 0)
            return attributes[1];
    return "";
}
