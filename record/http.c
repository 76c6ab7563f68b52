#include "record/http.h"

#define CURL_DISABLE_TYPECHECK
#include <curl/curl.h>
/* Its header wraps these in macros that count their arguments. */
#undef curl_easy_setopt
#undef curl_easy_getinfo

#include "base/library.h"
#include "base/memory.h"
#include "base/text.h"

// clang-format off
#define FUNCTIONS(each) \
    each(curl_url) each(curl_url_set) each(curl_url_get) each(curl_url_cleanup) each(curl_free) \
    each(curl_easy_init) each(curl_easy_setopt) each(curl_easy_getinfo) each(curl_easy_cleanup) \
    each(curl_multi_init) each(curl_multi_add_handle) each(curl_multi_remove_handle) \
    each(curl_multi_perform) each(curl_multi_cleanup)
// clang-format on

struct http {
    struct {
        FUNCTIONS(LIBRARY_MEMBER)
    } library;
    CURLU *address;
    CURL *request;
    CURLM *requests;
    char *host, *port;
    char failure[CURL_ERROR_SIZE];
};

static size_t discard(char *bytes, size_t size, size_t count, void *context)
{
    return size * count;
}

struct http *http_open(const char *url, struct error *err)
{
    struct http *http = memory_zeroed(1, sizeof *http);
    if (LIBRARY_LOAD(&http->library, "libcurl.so.4", FUNCTIONS, "--ready with a URL", err) < 0) {
        free(http);
        return NULL;
    }
    http->request = memory_require(http->library.curl_easy_init());
    http->requests = memory_require(http->library.curl_multi_init());
    http->address = memory_require(http->library.curl_url());
    if (http->library.curl_url_set(http->address, CURLUPART_URL, url, 0) ||
        http->library.curl_url_get(http->address, CURLUPART_HOST, &http->host, 0) ||
        http->library.curl_url_get(http->address, CURLUPART_PORT, &http->port, CURLU_DEFAULT_PORT)) {
        error_set(err, "--ready: the URL is malformed; write it as http://127.0.0.1:8080/health");
        http_close(http);
        return NULL;
    }
    http->host[strcspn(http->host, "]")] = '\0';
    http->library.curl_easy_setopt(http->request, CURLOPT_CURLU, http->address);
    http->library.curl_easy_setopt(http->request, CURLOPT_PROXY, "");
    http->library.curl_easy_setopt(http->request, CURLOPT_NOSIGNAL, 1L);
    http->library.curl_easy_setopt(http->request, CURLOPT_FORBID_REUSE, 1L);
    http->library.curl_easy_setopt(http->request, CURLOPT_WRITEFUNCTION, discard);
    http->library.curl_easy_setopt(http->request, CURLOPT_ERRORBUFFER, http->failure);
    return http;
}

void http_close(struct http *http)
{
    if (!http)
        return;
    http->library.curl_multi_remove_handle(http->requests, http->request);
    http->library.curl_easy_cleanup(http->request);
    http->library.curl_multi_cleanup(http->requests);
    http->library.curl_url_cleanup(http->address);
    http->library.curl_free(http->host);
    http->library.curl_free(http->port);
    free(http);
}

const char *http_host(const struct http *http)
{
    return http->host + (*http->host == '[');
}

int http_port(const struct http *http)
{
    return (int)strtol(http->port, NULL, 10);
}

void http_begin(struct http *http, bool is_loopback)
{
    http->library.curl_easy_setopt(http->request, CURLOPT_SSL_VERIFYPEER, is_loopback ? 0L : 1L);
    http->library.curl_easy_setopt(http->request, CURLOPT_SSL_VERIFYHOST, is_loopback ? 0L : 2L);
    http->library.curl_multi_add_handle(http->requests, http->request);
}

int http_step(struct http *http)
{
    int running = 0;
    long status = 0;
    http->library.curl_multi_perform(http->requests, &running);
    if (running)
        return -1;
    http->library.curl_easy_getinfo(http->request, CURLINFO_RESPONSE_CODE, &status);
    http->library.curl_multi_remove_handle(http->requests, http->request);
    return (int)status;
}

const char *http_failure(const struct http *http)
{
    return http->failure;
}
