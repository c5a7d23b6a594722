#include "expect.h"
#include "zapgames.h"

int main(void) {
    char field[4][6], again[4][6], wide[2][97] = {{'x'}};
    EXPECT(zap_ballsort_deal(4, 6, field, 1, NULL) == ZAP_OK);
    EXPECT(memcmp(field, "@*+  *" "@^@  +" "*+*  @" "^^^  +", sizeof field) == 0);
    EXPECT(zap_ballsort_deal(4, 6, again, 2, NULL) == ZAP_OK && memcmp(field, again, sizeof field));

    EXPECT_ERROR(zap_ballsort_play(4, 97, true, &error), ZAP_BAD_ARGUMENT, "96");
    EXPECT_ERROR(zap_ballsort_deal(2, 97, wide, 1, &error), ZAP_BAD_ARGUMENT, "96");
    EXPECT(wide[0][0] == 'x');
    EXPECT_ERROR(zap_ballsort_deal(4, 6, hidden_null(), 1, &error), ZAP_BAD_ARGUMENT, "null");
    EXPECT_ERROR(zap_ballsort_deal(hidden_int(-1), 6, field, 1, &error), ZAP_BAD_ARGUMENT, "size");
    return summary();
}
