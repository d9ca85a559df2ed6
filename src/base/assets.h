/* The templates, rule books and scenarios compiled into the binary. */
#pragma once

typedef struct {
    const char *path; /* as in the source tree: "templates/report.mustache" */
    const char *text;
} Asset;

/* Sorted by path; ends with a null path. */
extern const Asset assets[];

/* NULL if there is none. */
const char *assets_find(const char *path);
