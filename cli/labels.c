#include "cli/labels.h"

#include "parse/paths.h"

/* A new string, which ends in a slash. */
static char *folder_of(const char *path)
{
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    const char *slash = memrchr(path, '/', length);
    return slash ? text_format("%.*s", (int)(slash + 1 - path), path) : memory_copy_string("./");
}

char *label_of_paths(const argument_list *paths)
{
    char *first = folder_of(paths->items[0]);
    bool shared = paths->count > 1 && strcmp(first, "./") != 0;
    ARRAY_EACH (path, *paths) {
        char *folder = folder_of(*path);
        shared = shared && strcmp(folder, first) == 0;
        free(folder);
    }
    char *label = paths_stem(shared ? first : paths->items[0]);
    free(first);
    return label;
}

static char *longer_label(const argument_list *paths, const char *label)
{
    char *folder = folder_of(paths->items[0]), *folder_name = paths_stem(folder),
         *file_name = paths_stem(paths->items[0]);
    char *longer =
        paths->count > 1 ? text_format("%s/%s…", label, file_name) : text_format("%s/%s", folder_name, label);
    free(folder);
    free(folder_name);
    free(file_name);
    return longer;
}

static void relabel(struct side *side, char *label)
{
    free(side->label);
    side->label = label;
}

static bool are_namesakes(const struct side *sides)
{
    return strcmp(sides[BEFORE].label, sides[AFTER].label) == 0;
}

void label_sides(struct side *sides, int count, const argument_list *paths, const argument_list *chosen)
{
    for (int side = 0; side < count; side++)
        sides[side].label = (size_t)side < chosen->count ? memory_copy_string(chosen->items[side])
                                                         : label_of_paths(&paths[side]);
    if (count < MAX_SIDES || chosen->count == MAX_SIDES || !are_namesakes(sides))
        return;
    for (int side = BEFORE; side <= AFTER && !chosen->count; side++)
        relabel(&sides[side], longer_label(&paths[side], sides[side].label));
    if (!are_namesakes(sides))
        return;
    if (!chosen->count)
        relabel(&sides[BEFORE], memory_copy_string("before"));
    relabel(&sides[AFTER], memory_copy_string(strcmp(sides[BEFORE].label, "after") == 0 ? "later" : "after"));
}
