#include "render/picture/shapes.h"

void shapes_add(shape_list *shapes, enum shape_kind kind, struct rect rect, double radius, uint32_t color)
{
    ARRAY_PUSH(*shapes, (struct shape){.kind = kind, .rect = rect, .radius = radius, .color = color});
}

void shapes_lower(shape_list *shapes, size_t first, double down)
{
    for (size_t i = first; i < shapes->count; i++)
        shapes->items[i].rect.y += down;
}

void shapes_move(shape_list *to, shape_list *from, double down)
{
    shapes_lower(from, 0, down);
    ARRAY_EACH (shape, *from)
        ARRAY_PUSH(*to, *shape);
    free(from->items);
    *from = (shape_list){0};
}

void shapes_truncate(shape_list *shapes, size_t count)
{
    while (shapes->count > count)
        free(shapes->items[--shapes->count].text);
}

void picture_free(struct picture *picture)
{
    shapes_truncate(&picture->shapes, 0);
    free(picture->shapes.items);
    free(picture->title);
}
