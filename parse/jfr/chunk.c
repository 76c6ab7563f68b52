#include "parse/jfr/chunk.h"

#include "tree/limits.h"

void jfr_chunk_free(struct jfr_chunk *chunk)
{
    free(chunk->bytes.items);
    free(chunk->constants.items);
    for (size_t i = 0; chunk->holdings && i < chunk->metadata.types.count; i++)
        free(chunk->holdings[i].by_key.items);
    free(chunk->holdings);
    hash_index_free(&chunk->constant_index);
    jfr_metadata_free(&chunk->metadata);
    *chunk = (struct jfr_chunk){0};
}

bool jfr_chunk_is_overworked(const struct jfr_chunk *chunk)
{
    return chunk->constants.count > LIMIT_JFR_CONSTANTS ||
           chunk->work > (uint64_t)LIMIT_JFR_EXPANSION * chunk->bytes.count;
}
