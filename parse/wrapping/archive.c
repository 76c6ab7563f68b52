#include "parse/wrapping/archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <strings.h>
#include <sys/stat.h>

#include "base/intern.h"
#include "base/library.h"
#include "base/text.h"
#include "base/zstd_stream.h"
#include "tree/limits.h"

// clang-format off
#define FUNCTIONS(each) \
    each(archive_read_new) each(archive_read_free) each(archive_errno) \
    each(archive_read_support_format_tar) each(archive_read_support_format_zip_seekable) \
    each(archive_read_support_filter_xz) each(archive_read_support_filter_bzip2) each(archive_filter_count) \
    each(archive_read_open) each(archive_read_open_filename) each(archive_read_open_memory) \
    each(archive_read_next_header) each(archive_read_data) each(archive_entry_pathname) \
    each(archive_entry_filetype) each(archive_entry_hardlink) each(archive_entry_size) \
    each(archive_entry_is_encrypted)
// clang-format on

enum { BLOCK_SIZE = 64 * 1024, TAR_RECORD = 512, TAR_MAGIC_AT = 257 };

/* All files are held until they are read. Large ones are mostly stacks, which pack to a fiftieth. */
enum { WORTH_PACKING = 4 << 20 };

struct listing {
    struct {
        FUNCTIONS(LIBRARY_MEMBER)
    } lib;
    const char *path;
    input_files *members;
    struct intern paths; /* numbered as the members are */
    size_t bytes, entries, most_bytes;
    struct error *err;
};

/* A tar's bytes come through a source, which checks gzip's checksum as libarchive does not. */
struct tar_feed {
    struct source *source;
    struct error *err;
    bool failed, ends_in_zeros;
    char block[BLOCK_SIZE];
};

bool named_like_archive(const char *path)
{
    static const char *const extensions[] = {".zip",  ".tar",    ".tgz",     ".txz",    ".tbz2",
                                             ".tzst", ".tar.gz", ".tar.zst", ".tar.xz", ".tar.bz2"};
    size_t length = strlen(path);
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (length > strlen(extensions[i]) &&
            strcasecmp(path + length - strlen(extensions[i]), extensions[i]) == 0)
            return true;
    return false;
}

static bool holds_at(struct source *source, size_t offset, const char *magic)
{
    const char *head;
    size_t end = offset + strlen(magic);
    return source_peek(source, end, &head, &(struct error){0}) == (ssize_t)end &&
           memcmp(head + offset, magic, end - offset) == 0;
}

bool starts_like_archive(struct source *source)
{
    return holds_at(source, 0, "PK\3\4") || holds_at(source, TAR_MAGIC_AT, "ustar");
}

bool is_archive(const char *path)
{
    struct stat status;
    if (stat(path, &status) < 0 || !S_ISREG(status.st_mode))
        return false;
    if (named_like_archive(path))
        return true;
    if (text_ends_with(path, ".jar") || text_ends_with(path, ".war"))
        return false;
    struct source *source = source_open(path, path, NULL, NULL, &(struct error){0});
    bool found = source && starts_like_archive(source);
    source_close(source);
    return found;
}

static la_ssize_t feed_tar(struct archive *archive, void *context, const void **block)
{
    static const char zeros[TAR_RECORD];
    struct tar_feed *feed = context;
    ssize_t count = source_read(feed->source, feed->block, sizeof feed->block, feed->err);
    feed->failed |= count < 0;
    if (count > 0)
        feed->ends_in_zeros =
            count >= TAR_RECORD && memcmp(feed->block + count - TAR_RECORD, zeros, TAR_RECORD) == 0;
    *block = feed->block;
    return count;
}

static int refuse_damaged(const struct listing *listing, struct archive *archive, const char *path)
{
    memory_require(listing->lib.archive_errno(archive) == ENOMEM ? NULL : archive);
    return error_set(listing->err, "%s: the archive is damaged or cut short; download it again, as binary",
                     path);
}

static int refuse_size(const struct listing *listing)
{
    return error_set(
        listing->err,
        "%s: the archive holds more than %zu MB or %u files; unpack it, and give jflame the folder",
        listing->path, listing->most_bytes >> 20, LIMIT_ARCHIVE_FILES);
}

static int copy_member(struct listing *listing, struct archive *archive, const char *path, FILE *out)
{
    char block[BLOCK_SIZE];
    for (la_ssize_t count; (count = listing->lib.archive_read_data(archive, block, sizeof block));) {
        if (count < 0)
            return refuse_damaged(listing, archive, path);
        if ((listing->bytes += (size_t)count) > listing->most_bytes)
            return refuse_size(listing);
        memory_require(fwrite(block, (size_t)count, 1, out) ? out : NULL);
    }
    return 0;
}

/* The stated size is only a hint: a zip may give none, or a false one. */
static int read_member(struct listing *listing, struct archive *archive, size_t stated,
                       struct input_file *member)
{
    if (stated > listing->most_bytes - listing->bytes)
        return refuse_size(listing);
    member->is_packed = stated >= WORTH_PACKING && !named_like_archive(member->path);
    FILE *held = memory_require(open_memstream(&member->bytes, &member->size));
    FILE *out = member->is_packed ? zstd_stream_open(held, ZSTD_QUICK) : held;
    int status = copy_member(listing, archive, member->path, out);
    if (member->is_packed)
        fclose(out);
    memory_require(!ferror(held) && fclose(held) == 0 ? member->bytes : NULL);
    return status;
}

/* Of two files with one name the later counts, as when they are unpacked. */
static void keep_member(struct listing *listing, struct input_file member)
{
    uint32_t id = intern_add(&listing->paths, member.path, strlen(member.path));
    if (id == listing->members->count)
        ARRAY_PUSH(*listing->members, (struct input_file){0});
    input_file_free(&listing->members->items[id]);
    listing->members->items[id] = member;
}

/* macOS adds a ._ file beside each, for its attributes. */
static bool is_wanted(const struct listing *listing, struct archive_entry *entry, const char *name)
{
    return listing->lib.archive_entry_filetype(entry) == AE_IFREG &&
           !listing->lib.archive_entry_hardlink(entry) && !text_starts_with(name, "._") &&
           !strstr(name, "/._");
}

/* Archives within archives call down through at most LIMIT_ARCHIVE_DEPTH levels. */
// NOLINTBEGIN(misc-no-recursion)
static int list_file(struct listing *listing, const struct input_file *file, unsigned depth);

static int add_entry(struct listing *listing, struct archive *archive, struct archive_entry *entry,
                     const char *path, unsigned depth)
{
    const char *name = listing->lib.archive_entry_pathname(entry);
    char unnamed[DECIMAL_SIZE]; /* for a name in no known encoding */
    name = name ? name : text_decimal(unnamed, (int64_t)listing->entries, 0);
    while (*name == '/' || text_starts_with(name, "./"))
        name++;
    if (++listing->entries > LIMIT_ARCHIVE_FILES)
        return refuse_size(listing);
    if (!is_wanted(listing, entry, name))
        return 0;
    if (listing->lib.archive_entry_is_encrypted(entry))
        return error_set(listing->err, "%s: the archive is encrypted; unpack it, and give jflame the folder",
                         path);
    struct input_file member = {text_format("%s/%s", path, name),
                                .archive = memory_copy_string(listing->path)};
    int status = read_member(listing, archive, (size_t)listing->lib.archive_entry_size(entry), &member);
    if (status == 0 && !named_like_archive(name)) {
        keep_member(listing, member);
        return 0;
    }
    if (status == 0)
        status = list_file(listing, &member, depth + 1);
    input_file_free(&member);
    return status;
}

static int add_entries(struct listing *listing, struct archive *archive, const char *path, unsigned depth)
{
    struct archive_entry *entry;
    int status;
    while ((status = listing->lib.archive_read_next_header(archive, &entry)) == ARCHIVE_OK ||
           status == ARCHIVE_WARN)
        if (add_entry(listing, archive, entry, path, depth) < 0)
            return -1;
    return status == ARCHIVE_EOF ? 0 : refuse_damaged(listing, archive, path);
}

/* By its directory, which is at the end: a copy that was cut anywhere has none. */
static int list_zip(struct listing *listing, struct archive *archive, const struct input_file *file,
                    unsigned depth)
{
    listing->lib.archive_read_support_format_zip_seekable(archive);
    int status = file->archive ? listing->lib.archive_read_open_memory(archive, file->bytes, file->size)
                               : listing->lib.archive_read_open_filename(archive, file->path, BLOCK_SIZE);
    return status == ARCHIVE_OK ? add_entries(listing, archive, file->path, depth)
                                : refuse_damaged(listing, archive, file->path);
}

static int list_tar(struct listing *listing, struct archive *archive, struct source *source, const char *path,
                    unsigned depth)
{
    struct error feed_error;
    struct tar_feed feed = {source, &feed_error};
    listing->lib.archive_read_support_format_tar(archive);
    listing->lib.archive_read_support_filter_xz(archive);
    listing->lib.archive_read_support_filter_bzip2(archive);
    int status = listing->lib.archive_read_open(archive, &feed, NULL, feed_tar, NULL) == ARCHIVE_OK
                     ? add_entries(listing, archive, path, depth)
                     : refuse_damaged(listing, archive, path);
    while (status == 0 && feed_tar(archive, &feed, &(const void *){0}) > 0)
        continue;
    if (feed.failed)
        return error_set(listing->err, "%s", feed_error.message);
    /* libarchive takes a tar that was cut between two files for a whole one. */
    bool is_cut = status == 0 && listing->lib.archive_filter_count(archive) == 1 && !feed.ends_in_zeros;
    return is_cut ? refuse_damaged(listing, archive, path) : status;
}

static int list_file(struct listing *listing, const struct input_file *file, unsigned depth)
{
    if (depth > LIMIT_ARCHIVE_DEPTH)
        return error_set(listing->err, "%s: archives are nested more than %u deep; unpack the outer ones",
                         file->path, LIMIT_ARCHIVE_DEPTH);
    struct source *source = input_file_open(file, file->path, NULL, NULL, listing->err);
    if (!source)
        return -1;
    struct archive *archive = memory_require(listing->lib.archive_read_new());
    bool is_zip = holds_at(source, 0, "PK\3\4") || holds_at(source, 0, "PK\5\6");
    int status = is_zip ? list_zip(listing, archive, file, depth)
                        : list_tar(listing, archive, source, file->path, depth);
    listing->lib.archive_read_free(archive);
    source_close(source);
    return status;
}
// NOLINTEND(misc-no-recursion)

int archive_list(const char *path, input_files *members, struct error *err)
{
    struct stat file = {0};
    stat(path, &file);
    uint64_t expanded = LIMIT_EXPANSION_ALLOWANCE + LIMIT_EXPANSION * (uint64_t)file.st_size;
    struct listing listing = {.path = path,
                              .members = members,
                              .most_bytes = expanded < LIMIT_ARCHIVE_BYTES ? expanded : LIMIT_ARCHIVE_BYTES,
                              .err = err};
    if (LIBRARY_LOAD(&listing.lib, "libarchive.so.13", FUNCTIONS, path, err) < 0)
        return -1;
    intern_init(&listing.paths);
    int status = list_file(&listing, &(struct input_file){(char *)path}, 1);
    intern_free(&listing.paths);
    return status;
}
