#include "render/layout/shapes.h"

void shapes_add(shape_list *shapes, enum shape_kind kind, struct rect rect, double radius, uint32_t color)
{
    ARRAY_PUSH(*shapes, (struct shape){.kind = kind, .rect = rect, .radius = radius, .color = color});
}

void shapes_move(shape_list *to, shape_list *from, double down)
{
    ARRAY_EACH (shape, *from) {
        shape->rect.y += down;
        ARRAY_PUSH(*to, *shape);
    }
    free(from->items);
    *from = (shape_list){0};
}

void shapes_free(shape_list *shapes)
{
    ARRAY_EACH (shape, *shapes)
        free(shape->text);
    free(shapes->items);
}

void picture_free(struct picture *picture)
{
    shapes_free(&picture->shapes);
    free(picture->title);
}
