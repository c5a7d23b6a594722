#include <stdlib.h>

#include "expect.h"
#include "zapgames.h"

static zap_bowling *parse(const char *text, int blast, zap_error *error) {
    return zap_bowling_parse(text, strlen(text), blast, error);
}

static void expect_best(const char *text, int blast, const char *expected) {
    zap_bowling *bowling = parse(text, blast, NULL);
    zap_launch launch;
    zap_event event = {0};
    EXPECT(zap_bowling_best(bowling, &launch) == atoi(expected));
    zap_bowling_launch(bowling, launch, NULL);
    while (zap_bowling_step(bowling, &event)) {
    }
    EXPECT(zap_bowling_score(bowling) == atoi(expected) && zap_bowling_score(NULL) == -1);
    EXPECT(event.score == atoi(expected) && zap_bowling_ending(bowling) != ZAP_NOT_ENDED);
    zap_bowling_free(bowling);
}

static void recorded_cases(void) {
    FILE *file = fopen("tests/data/bowling-cases.jsonl", "r");
    char line[4096], field[4096];
    int count = 0;
    for (; file && fgets(line, sizeof line, file); count++) {
        sscanf(strstr(line, "\"input\": \"") + 10, "%[^\"]", field);
        for (char *escape; (escape = strstr(field, "\\n"));) {
            memcpy(escape, " \n", 2);
        }
        expect_best(field, ZAP_BLAST_LINES, strstr(line, "\"lines\":") + 8);
        expect_best(field, ZAP_BLAST_NEIGHBOURS, strstr(line, "\"neighbours\":") + 13);
    }
    EXPECT(count == 69 && fclose(file) == 0);
}

static void stepping_and_drawing(void) {
    zap_bowling *bowling = parse("2 3  2  1 2 *  2 2 77", ZAP_BLAST_LINES, NULL);
    EXPECT(zap_bowling_width(bowling) == 2 && zap_bowling_height(bowling) == 3);
    EXPECT(zap_bowling_object(bowling, 1, 2) == ZAP_BOMB && zap_bowling_object(bowling, 2, 2) == 77);
    EXPECT(zap_bowling_object(bowling, 0, -1) == ZAP_NOTHING && !zap_bowling_step(bowling, NULL));

    zap_cell cells[5 * 20];
    char text[5 * 20 + 1] = {0};
    EXPECT(zap_bowling_draw(bowling, (zap_canvas){cells, 20, 5, 8, false}, NULL) == ZAP_OK);
    for (int i = 0; i < 5 * 20; i++) {
        text[i] = (char)cells[i].glyph;
    }
    EXPECT(strstr(text, "(*)  77") && cells[strchr(text, '*') - text].background == 1);
    EXPECT_ERROR(zap_bowling_draw(bowling, (zap_canvas){cells, 20, -5, 8, false}, &error), ZAP_BAD_ARGUMENT, "canvas");
    EXPECT_ERROR(zap_canvas_print((zap_canvas){NULL, 20, 5, 8, false}, &error), ZAP_BAD_ARGUMENT, "canvas");

    zap_event event;
    EXPECT_ERROR(zap_bowling_launch(bowling, (zap_launch){3, 0}, &error), ZAP_BAD_ARGUMENT, "column");
    EXPECT_ERROR(zap_bowling_launch(bowling, (zap_launch){1, 2}, &error), ZAP_BAD_ARGUMENT, "direction");
    EXPECT(zap_bowling_launch(bowling, (zap_launch){1, 0}, NULL) == ZAP_OK);
    EXPECT(zap_bowling_step(bowling, &event) && event.kind == ZAP_ROLL && event.object == ZAP_BOMB);
    EXPECT(zap_bowling_step(bowling, &event) && event.kind == ZAP_EXPLOSION);
    EXPECT(zap_bowling_step(bowling, &event) && event.kind == ZAP_DESTROYED && event.x == 2 && event.y == 2);
    EXPECT(zap_bowling_object(bowling, 2, 2) == ZAP_NOTHING && zap_bowling_ending(bowling) == ZAP_NOT_ENDED);
    zap_bowling_free(bowling);
}

static void failures(void) {
    zap_error error;
    EXPECT(!parse("2 2\n1\n1 1 5", ZAP_BLAST_LINES, &error) && error.status == ZAP_BAD_INPUT);
    EXPECT(strstr(error.message, "line 3: found \"1\""));
    EXPECT(!parse("2 2 0", 2, &error) && error.status == ZAP_BAD_ARGUMENT);
    EXPECT(!zap_bowling_parse(NULL, 5, 0, &error) && error.status == ZAP_BAD_ARGUMENT);
    EXPECT(!zap_bowling_load("no/such.txt", 0, &error) && error.status == ZAP_IO && strstr(error.message, "no/such.txt"));
    EXPECT(zap_bowling_best(NULL, NULL) == -1 && zap_bowling_width(NULL) == 0);
    EXPECT_ERROR(zap_bowling_play(NULL, &error), ZAP_BAD_ARGUMENT, "null");
    zap_bowling_free(NULL);
}

int main(void) {
    recorded_cases();
    stepping_and_drawing();
    failures();
    return summary();
}
