// Prints the deal of seed 7 with game_field. Usage: print_deal ROWS COLUMNS

#include <stdlib.h>

#include "ballsortpuzzle.h"
#include "zap_ballsort.h"

int main(int count, char *arguments[]) {
    if (count != 3) return 2;
    int rows = atoi(arguments[1]), columns = atoi(arguments[2]);
    char field[rows][columns];
    if (zap_ballsort_deal(rows, columns, field, 7, NULL) != ZAP_OK) return 1;
    game_field(rows, columns, field);
    return 0;
}
