/* Draws the board itself. */
#include "report/picture_parts.h"
#include "report/symbols.h"

typedef void DrawPlace(cairo_t *cairo, const View *view, Cell cell, Point centre);

static void draw_each(cairo_t *cairo, const View *view, DrawPlace *draw)
{
    for (Cell cell = 0; cell < grid_size(&view->grid); cell++)
        if (view->cells[cell].present)
            draw(cairo, view, cell, geometry_centre(&view->grid, cell));
}

static const ViewTerrain *terrain_at(const View *view, Cell cell)
{
    return &g_array_index(view->terrains, ViewTerrain, view->cells[cell].terrain);
}

static Colour ground_colour(const View *view, Cell cell)
{
    TerrainLook look = palette_terrain(terrain_at(view, cell));
    Side owner = view->cells[cell].owner;
    return owner && look.pattern == PATTERN_NONE ? palette_side(owner).tint : look.fill;
}

static void draw_terrain(cairo_t *cairo, const View *view, Cell cell, Point centre)
{
    paint_trace_cell(cairo, view->grid.shape, centre, 1);
    paint_outlined(cairo, ground_colour(view, cell), COLOUR_GRID, 0.02);
    symbols_pattern(cairo, centre, terrain_at(view, cell));
}

static void trace_spokes(cairo_t *cairo, GridShape shape, Point centre, DirectionSet directions)
{
    for (Direction direction = DIRECTION_N; direction < DIRECTION_COUNT; direction++)
        if (directions & 1U << direction)
            paint_trace_line(cairo, centre,
                             point_add(centre, geometry_step(shape, direction), 0.5));
}

static void draw_rivers(cairo_t *cairo, const View *view, Cell cell, Point centre)
{
    for (Direction direction = DIRECTION_N; direction < DIRECTION_COUNT; direction++) {
        if (!(view->cells[cell].rivers & 1U << direction))
            continue;
        Point ends[2];
        geometry_side(view->grid.shape, direction, ends);
        paint_trace_line(cairo, point_add(centre, ends[0], 1), point_add(centre, ends[1], 1));
        paint_stroke(cairo, COLOUR_RIVER, 0.11);
    }
}

static void draw_roads(cairo_t *cairo, const View *view, Cell cell, Point centre)
{
    trace_spokes(cairo, view->grid.shape, centre, view->cells[cell].roads);
    paint_stroke(cairo, COLOUR_ROAD, 0.075);
}

/* Smaller on a small board, whose cells are drawn large. */
static double name_size(const View *view)
{
    return view->grid.columns > PICTURE_WIDE_BOARD ? 0.2 : 0.16;
}

static void mark_busy(const View *view, bool *busy, const char *name)
{
    Cell cell = grid_parse(&view->grid, name);
    if (cell != CELL_NONE)
        busy[cell] = true;
}

/* Whether a road, an arrow or the mark of a fight may run through each cell's name. */
static bool *find_busy_cells(const View *view)
{
    bool *busy = g_new0(bool, grid_size(&view->grid));
    for (Cell cell = 0; cell < grid_size(&view->grid); cell++)
        busy[cell] = view->cells[cell].roads != 0;
    for (guint index = 0; index < view->events->len; index++) {
        const Event *event = view->events->pdata[index];
        for (guint step = 0; event->path && step < event->path->len; step++)
            mark_busy(view, busy, event->path->pdata[step]);
        for (guint from = 0; event->from && from < event->from->len; from++)
            mark_busy(view, busy, event->from->pdata[from]);
        if (event->target)
            mark_busy(view, busy, event->target);
    }
    return busy;
}

void picture_draw_names(cairo_t *cairo, const View *view)
{
    g_autofree bool *busy = find_busy_cells(view);
    for (Cell cell = 0; view->style == BOARD_CELLS && cell < grid_size(&view->grid); cell++) {
        if (!view->cells[cell].present)
            continue;
        Point place = geometry_centre(&view->grid, cell);
        place.y -= view->grid.shape == GRID_HEX_ROWS ? 0.335 : 0.36;
        paint_text(cairo, place, grid_name(&view->grid, cell).text,
                   (Lettering){name_size(view), COLOUR_FAINT_INK,
                               .halo = busy[cell] ? ground_colour(view, cell) : 0});
    }
}

static void draw_point_lines(cairo_t *cairo, const View *view, Cell cell, Point centre)
{
    trace_spokes(cairo, view->grid.shape, centre, view->cells[cell].lines);
    paint_stroke(cairo, COLOUR_FAINT_INK, 0.022);
}

static void draw_point(cairo_t *cairo, const View *view, Cell cell, Point centre)
{
    paint_trace_disc(cairo, centre, 0.15);
    paint_outlined(cairo, COLOUR_PAPER, COLOUR_FAINT_INK, 0.015);
    paint_text(cairo, centre, grid_name(&view->grid, cell).text,
               (Lettering){.size = 0.15, .colour = COLOUR_FAINT_INK, .room = 0.24});
}

void picture_draw_ground(cairo_t *cairo, const View *view)
{
    if (view->style == BOARD_POINTS) {
        Box box = geometry_bounds(view);
        cairo_rectangle(cairo, box.left, box.top, box.right - box.left, box.bottom - box.top);
        paint_fill(cairo, palette_side(SIDE_NONE).tint);
        draw_each(cairo, view, draw_point_lines);
        draw_each(cairo, view, draw_point);
        return;
    }
    draw_each(cairo, view, draw_terrain);
    draw_each(cairo, view, draw_rivers);
    draw_each(cairo, view, draw_roads);
}
