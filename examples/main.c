// A menu for both games of the assignment. Each fills the screen if there is a terminal.

#include <stdio.h>

#include "ballsortpuzzle.h"
#include "zap_c4.h"

void connect_four(void) {
    zap_error error;
    if (zap_c4_play(6, 7, ZAP_C4_MEDIUM, &error) != ZAP_OK) {
        fprintf(stderr, "%s\n", error.message);
    }
}

int main(void) {
    while (true) {
        printf("\n1  Ball Sort Puzzle\n2  Connect Four, against the computer\nq  Quit\n");
        printf("\nYour choice: ");
        fflush(stdout);

        char choice;
        if (scanf(" %c", &choice) != 1 || choice == 'q') {
            printf("\n");
            return 0;
        }
        printf("\n");
        if (choice == '1') {
            ball_sort_puzzle();
        } else if (choice == '2') {
            connect_four();
        }
    }
}
