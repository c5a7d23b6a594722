// Several threads at once, each with handles and errors of its own, and one field that all share.

#include <pthread.h>

#include "expect.h"
#include "zapgames.h"

enum { THREADS = 8, ROUNDS = 20 };

typedef struct {
    const zap_bowling *shared;
    int number, right_answers;
} Worker;

static void *work(void *argument) {
    Worker *worker = argument;
    for (int round = 0; round < ROUNDS; round++) {
        char field[4][9], again[4][9], board[6][7], text[32], words[32];
        generator(4, 9, field);
        bool is_right = !check(4, 9, field);
        zap_ballsort_deal(4, 9, field, worker->number, NULL);
        zap_ballsort_deal(4, 9, again, worker->number, NULL);
        is_right &= memcmp(field, again, sizeof field) == 0;

        initialize_board(6, 7, board);
        for (int column = 1; column <= 4; column++) {
            is_right &= check_win(6, 7, board, drop_piece(6, 7, board, column, 'X'), column - 1, 'X') == (column == 4);
        }

        zap_error error;
        snprintf(text, sizeof text, "2 2 1 1 2 %d", 101 + worker->number);
        snprintf(words, sizeof words, "\"%d\"", 101 + worker->number);
        is_right &= !zap_bowling_parse(text, strlen(text), ZAP_BLAST_LINES, &error) && strstr(error.message, words);
        is_right &= zap_bowling_best(worker->shared, NULL) == 345;

        zap_cell cells[40 * 12];
        zap_river *river = zap_river_new(NULL, NULL);
        is_right &= zap_river_draw(river, (zap_canvas){cells, 40, 12, 256, true}, NULL) == ZAP_OK;
        zap_river_free(river);
        worker->right_answers += is_right;
    }
    return NULL;
}

int main(void) {
    zap_bowling *shared = zap_bowling_load("examples/bowling/alley.txt", ZAP_BLAST_LINES, NULL);
    pthread_t threads[THREADS];
    Worker workers[THREADS];
    for (int i = 0; i < THREADS; i++) {
        workers[i] = (Worker){shared, i, 0};
        EXPECT(pthread_create(&threads[i], NULL, work, &workers[i]) == 0);
    }
    for (int i = 0; i < THREADS; i++) {
        EXPECT(pthread_join(threads[i], NULL) == 0 && workers[i].right_answers == ROUNDS);
    }
    zap_bowling_free(shared);
    return summary();
}
