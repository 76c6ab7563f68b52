/* The numbered markers that tie a finding's box to its line underneath. */
#pragma once

#include "render/picture/scene.h"

#define MARKER_SIZE 17.0

void draw_marker(struct canvas *canvas, double left, double middle, int number);

/* A finding whose box is too narrow to hold its marker and its name. */
struct callout {
    int number;
    struct rect box;
};

typedef ARRAY(struct rect) rect_list;

/*
 * Put the marker and the name in the free space beyond the tower that the box is in, on a stem. `taken` holds
 * the boxes, and gains the callout.
 */
void draw_callout(struct canvas *canvas, const struct scene *scene, struct callout callout, rect_list *taken);
