/* Places the cells of the ASCII map, with its axes, in strips that fit the page. */
#include "report/map.h"

#include "report/axes.h"
#include "report/gutter.h"

#include <string.h>

enum {
    PAGE = REPORT_COLUMNS - 1, /* after the gutter */
    MARGIN = 4,                /* " 01 " */
    TIGHT_MARGIN = 1,          /* row labels take the place of the outermost walls */
};

typedef struct {
    const Map *map;
    int first, count; /* columns */
    int left;         /* where column `first` starts */
} Strip;

static int span(const Map *map, int columns)
{
    return (columns - 1) * map->step_x + map->width + (map->view->grid.rows > 1 ? map->shift_x : 0);
}

static int cell_x(const Strip *strip, int column, int row)
{
    const Map *map = strip->map;
    return strip->left + (column - strip->first) * map->step_x + row % 2 * map->shift_x;
}

static int cell_y(const Map *map, int column, int row)
{
    return 1 + row * map->step_y + column % 2 * map->shift_y;
}

static void draw_cells(const Strip *strip, Canvas *canvas, DrawCell *draw)
{
    const Map *map = strip->map;
    const Grid *grid = &map->view->grid;
    for (int row = 0; row < grid->rows; row++)
        for (int column = strip->first; column < strip->first + strip->count; column++) {
            Cell cell = grid_cell(grid, column, row);
            if (cell != CELL_NONE && map->view->cells[cell].present)
                draw(map, canvas, cell, cell_x(strip, column, row), cell_y(map, column, row));
        }
}

/* Where rows are staggered, the top axis lines up with the odd rows and the bottom with the even.
 */
static void draw_axes(const Strip *strip, Canvas *canvas)
{
    const Map *map = strip->map;
    const Grid *grid = &map->view->grid;
    for (int column = strip->first; column < strip->first + strip->count; column++) {
        CellName label = axes_column(grid, column);
        canvas_centre(canvas, cell_x(strip, column, 0), 0, map->width, label.text);
        canvas_centre(canvas, cell_x(strip, column, grid->rows > 1), canvas->height - 1, map->width,
                      label.text);
    }
    int right = strip->left + span(map, strip->count) + 1;
    for (int row = 0; row < grid->rows; row++) {
        CellName label = axes_row(grid, row);
        int length = (int)strlen(label.text);
        int last = strip->first + strip->count - 1;
        canvas_write(canvas, MAX(strip->left - 1 - length, 0),
                     cell_y(map, strip->first, row) + map->label_y, label.text);
        if (right + length <= PAGE)
            canvas_write(canvas, right, cell_y(map, last, row) + map->label_y, label.text);
    }
}

static json_t *draw_strip(const Strip *strip)
{
    const Map *map = strip->map;
    const Grid *grid = &map->view->grid;
    int height = cell_y(map, grid->columns > 1, grid->rows - 1) + map->height + 1;
    g_auto(Canvas) canvas = canvas_new(PAGE, height);
    draw_cells(strip, &canvas, map->draw_outline);
    draw_cells(strip, &canvas, map->draw_contents);
    if (map->axes)
        draw_axes(strip, &canvas);
    return json_pack("{ss ss so}", "first", axes_column(grid, strip->first).text, "last",
                     axes_column(grid, strip->first + strip->count - 1).text, "lines",
                     canvas_lines(&canvas));
}

/* The columns of the grid's western edge that are blank, as beside a board shaped like a hexagon.
 */
static int blank_west(const Map *map)
{
    const Grid *grid = &map->view->grid;
    int least = G_MAXINT;
    for (Cell cell = 0; cell < grid_size(grid); cell++)
        if (map->view->cells[cell].present)
            least = MIN(least, grid_column(grid, cell) * map->step_x +
                                   grid_row(grid, cell) % 2 * map->shift_x);
    return least == G_MAXINT ? 0 : least;
}

/* The margin with which the whole map fits one strip; false if there is none. */
static bool fit_whole(const Map *map, int *left)
{
    int whole = span(map, map->view->grid.columns);
    *left = map->axes ? MARGIN : 1 - blank_west(map);
    if (*left + whole <= PAGE)
        return true;
    *left = TIGHT_MARGIN;
    return map->shift_x && !map->names_inside && TIGHT_MARGIN + whole - 1 <= PAGE;
}

json_t *map_strips(const Map *map)
{
    int columns = map->view->grid.columns;
    Strip strip = {map, 0, columns, 0};
    if (fit_whole(map, &strip.left))
        return json_pack("[o]", draw_strip(&strip));

    strip.left = MARGIN;
    int most = (PAGE - MARGIN - span(map, 1)) / map->step_x; /* new columns in a strip */
    int count = (columns - 1 + most - 1) / most;
    json_t *strips = json_array();
    for (int index = 0; index < count; index++) {
        strip.first = index * (columns - 1) / count;
        strip.count = (index + 1) * (columns - 1) / count - strip.first + 1;
        json_array_append_new(strips, draw_strip(&strip));
    }
    return strips;
}
