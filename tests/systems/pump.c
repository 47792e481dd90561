// Crashes without a word in every third run, which it counts in the file "runs". With an argument, it never does.

#include <stdio.h>

static int* volatile valve;

static void prime_pump(void) {
    *valve = 1;
}

int main(int argc, char** argv) {
    (void)argv;
    FILE* runs = fopen("runs", "a");
    if (!runs || fputc('.', runs) == EOF || fflush(runs) != 0)
        return 1;
    if (argc == 1 && ftell(runs) % 3 == 0)
        prime_pump();
    puts("pumped");
    return 0;
}
