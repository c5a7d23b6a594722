#define _POSIX_C_SOURCE 200809L

#include <stdlib.h>
#include <unistd.h>

#include "expect.h"
#include "zapgames.h"

#ifdef _WIN32
#define mkdtemp(name) (_mktemp(name) && mkdir(name) == 0)
#endif

enum { WIDTH = 80, HEIGHT = 24 };
static const char *const SPRITES[] = {"JANOSIK.BMP", "drevo.bmp", "truhla.bmp"};

static void crossing(void) {
    zap_river *river = zap_river_new(NULL, NULL);
    int lane, x;
    for (int step = 0; step < 1000 && zap_river_janosik(river, &lane, &x); step++) {
        if (lane == 4 || zap_river_log_at(river, lane + 1, x) >= 0) {
            zap_river_jump(river);
        }
        zap_river_step(river);
    }
    EXPECT(zap_river_fate(river, 0) == ZAP_CROSSED && zap_river_fate(river, 1) == ZAP_NO_FATE);
    zap_river_free(river);
}

static void settings(void) {
    zap_river_settings settings = zap_river_defaults();
    EXPECT(settings.lanes[3].speed == -10 && settings.lanes[4].logs == 0 && settings.goal_height == 150);
    settings.lanes[0].logs = 1;
    zap_river *river = zap_river_new(&settings, NULL);
    EXPECT(zap_river_jump(river) == ZAP_DROWNED && !zap_river_janosik(river, NULL, NULL));
    zap_river_free(river);

    zap_error error;
    settings.width = -1;
    EXPECT(!zap_river_new(&settings, &error) && error.status == ZAP_BAD_ARGUMENT && strstr(error.message, "width"));
    EXPECT(zap_river_step(NULL) == ZAP_NO_FATE && zap_river_log_at(NULL, 1, 1) == -1);
}

// One magenta pixel, cut to `length` bytes.
static void write_sprites(size_t length) {
    const unsigned char bmp[58] = {'B', 'M', [10] = 54, [14] = 40, [18] = 1, [22] = 1, [26] = 1, [28] = 24, [54] = 255, 0, 255};
    for (int i = 0; i < 3; i++) {
        FILE *file = fopen(SPRITES[i], "wb");
        EXPECT(file && fwrite(bmp, length, 1, file) == 1 && fclose(file) == 0);
    }
}

static int magenta_cells(zap_river *river) {
    zap_cell cells[WIDTH * HEIGHT];
    EXPECT(zap_river_draw(river, (zap_canvas){cells, WIDTH, HEIGHT, 256, false}, NULL) == ZAP_OK);
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        count += cells[i].background == 201;
    }
    return count;
}

static void sprites(void) {
    char folder[] = "zapgames-sprites-XXXXXX";
    const char *temporary = getenv("TEMP");
    if (chdir(temporary ? temporary : "/tmp") != 0 || !mkdtemp(folder) || chdir(folder) != 0) {
        exit(1);
    }
    zap_river *river = zap_river_new(NULL, NULL);
    EXPECT_ERROR(zap_river_load_sprites(river, ".", &error), ZAP_IO, "janosik.bmp");
    write_sprites(57);
    EXPECT_ERROR(zap_river_load_sprites(river, ".", &error), ZAP_BAD_INPUT, "truncated");
    EXPECT(magenta_cells(river) == 0);
    write_sprites(58);
    EXPECT(zap_river_load_sprites(river, ".", NULL) == ZAP_OK);
    EXPECT(magenta_cells(river) == 12 * 10 * 2 + 6 * 3);
    zap_river_free(river);
    for (int i = 0; i < 3; i++) {
        remove(SPRITES[i]);
    }
    EXPECT(chdir("..") == 0 && rmdir(folder) == 0);
}

int main(void) {
    crossing();
    settings();
    sprites();
    return summary();
}
