/* Lays the picture out: a caption, the board with its axes, and the key. */
#include "report/picture.h"

#include "base/text.h"
#include "report/axes.h"
#include "report/picture_parts.h"

#include <math.h>

/* In pixels. The usual width is sharp on a phone; a large map grows until its names can be read. */
enum { USUAL_WIDTH = 1000, SMALLEST_CELL = 48, LARGEST_CELL = 170 };
/* Letters of the caption and key across the picture: few enough to be read on a phone. */
enum { LETTERS_ACROSS = 40, LARGEST_LETTER = 44 };

typedef struct {
    Box board;     /* with room for the axes */
    double scale;  /* pixels to a cell */
    double letter; /* pixels to a letter of the caption and key */
    double axis;   /* the size of the axes' letters, in cells; 0 for none */
    int width, board_top, key_top;
} Layout;

static Layout lay_out(const View *view)
{
    Box box = geometry_bounds(view);
    double axis = axes_exist(view) ? CLAMP((box.right - box.left) / 36, 0.2, 0.46) : 0;
    double margin = 0.12 + 1.6 * axis;
    box = (Box){box.left - margin, box.top - margin, box.right + margin, box.bottom + margin};
    double across = box.right - box.left, down = box.bottom - box.top;

    Layout layout = {.board = box, .axis = axis};
    layout.scale = CLAMP(USUAL_WIDTH / across, SMALLEST_CELL, LARGEST_CELL);
    layout.scale = fmin(layout.scale, PICTURE_MAX_PIXELS / fmax(across, down));
    layout.width = (int)fmax(round(across * layout.scale), USUAL_WIDTH * 0.8);
    layout.letter = fmin((double)layout.width / LETTERS_ACROSS, LARGEST_LETTER);
    layout.board_top = (int)(2.2 * layout.letter);
    layout.key_top = layout.board_top + (int)(down * layout.scale + 0.3 * layout.letter);
    return layout;
}

static void draw_caption(cairo_t *cairo, const View *view, const Layout *layout)
{
    g_autofree char *game =
        text_excerpt(paint_can_write(cairo, view->game) ? view->game : view->ruleset, 40);
    bool has_moment = view->moment && !view->over && paint_can_write(cairo, view->moment);
    g_autofree char *text = g_strdup_printf(
        "%s, %sstep %d%s%s", game, view->preview ? "preview of " : "", view->step + view->preview,
        has_moment ? ": " : "", has_moment ? view->moment : "");
    paint_text(cairo, (Point){layout->width / 2.0, 1.3 * layout->letter}, text,
               (Lettering){1.1 * layout->letter, COLOUR_INK, .is_bold = true,
                           .room = layout->width - 2 * layout->letter});
}

static void draw_axes(cairo_t *cairo, const Grid *grid, const Layout *layout)
{
    Lettering lettering = {.size = layout->axis, .colour = COLOUR_FAINT_INK};
    double inset = 0.06 + 0.8 * layout->axis;
    Box box = layout->board;
    for (int column = 0; column < grid->columns; column++) {
        CellName label = axes_column(grid, column);
        Point top = {geometry_place(grid, column, 0).x, box.top + inset};
        Point bottom = {geometry_place(grid, column, grid->rows - 1).x, box.bottom - inset};
        paint_text(cairo, top, label.text, lettering);
        paint_text(cairo, bottom, label.text, lettering);
    }
    for (int row = 0; row < grid->rows; row++) {
        CellName label = axes_row(grid, row);
        Point left = {box.left + inset, geometry_place(grid, 0, row).y};
        Point right = {box.right - inset, geometry_place(grid, grid->columns - 1, row).y};
        paint_text(cairo, left, label.text, lettering);
        paint_text(cairo, right, label.text, lettering);
    }
}

static void draw_board(cairo_t *cairo, const View *view, const Layout *layout)
{
    cairo_save(cairo);
    cairo_translate(cairo, layout->width / 2.0, layout->board_top);
    cairo_scale(cairo, layout->scale, layout->scale);
    cairo_translate(cairo, -(layout->board.left + layout->board.right) / 2, -layout->board.top);
    if (layout->axis > 0)
        draw_axes(cairo, &view->grid, layout);
    picture_draw_ground(cairo, view);
    picture_draw_forces(cairo, view);
    picture_draw_names(cairo, view);
    cairo_restore(cairo);
}

/* Returns the height of the whole picture. */
static int draw_key(cairo_t *cairo, const View *view, const Layout *layout)
{
    cairo_translate(cairo, 0.7 * layout->letter, layout->key_top);
    cairo_scale(cairo, layout->letter, layout->letter);
    double lines = picture_draw_key(cairo, view, layout->width / layout->letter - 1.4);
    return layout->key_top + (int)((lines + 0.6) * layout->letter);
}

static cairo_t *open_page(int width, int height)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    cairo_t *cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    /* The host's screen settings, such as coloured fringes, must not get into a mailed picture. */
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_set_font_options(cairo, options);
    cairo_font_options_destroy(options);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    paint_colour(cairo, COLOUR_PAPER);
    cairo_paint(cairo);
    return cairo;
}

static cairo_status_t collect(void *png, const unsigned char *bytes, unsigned length)
{
    g_byte_array_append(png, bytes, length);
    return CAIRO_STATUS_SUCCESS;
}

GBytes *picture_png(const View *view, GError **error)
{
    Layout layout = lay_out(view);
    cairo_t *trial = open_page(1, 1); /* the key's height is known only once it has flowed */
    cairo_t *cairo = open_page(layout.width, draw_key(trial, view, &layout));
    draw_caption(cairo, view, &layout);
    draw_board(cairo, view, &layout);
    draw_key(cairo, view, &layout);

    g_autoptr(GByteArray) png = g_byte_array_new();
    cairo_status_t status = cairo_status(cairo);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_write_to_png_stream(cairo_get_target(cairo), collect, png);
    cairo_destroy(trial);
    cairo_destroy(cairo);
    if (status == CAIRO_STATUS_SUCCESS)
        return g_byte_array_free_to_bytes(g_steal_pointer(&png));
    fault(error, FAULT_TEMPORARY, "cannot draw the map: %s", cairo_status_to_string(status));
    return NULL;
}
