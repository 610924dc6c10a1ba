// right/dfs.cpp for the tests under Wine. Its one argument says how it misbehaves, if at all.
#include <process.h>
#include <string>
#include <utility>
#include <windows.h>

#define main solve
#include "right/dfs.cpp"
#undef main

int with_a_large_array() {
    volatile char array[8 << 20];
    array[0] = 0;
    return solve() + array[0];
}

int main(int, char **argv) {
    std::string behaviour = argv[1];
    if (behaviour == "sleep") Sleep(INFINITE);
    if (behaviour == "helper" && _spawnl(_P_NOWAIT, argv[0], argv[0], "sleep", nullptr) == -1) return 1;
    if (behaviour == "wrong") std::swap(dc[0], dc[1]);
    if (behaviour == "large-array") return with_a_large_array();
    solve();
    fflush(stdout);
    if (behaviour == "endless") Sleep(INFINITE);
    if (behaviour == "bad-address") *(volatile int *)nullptr = 0;
}
