#include "cli/reserve.h"

#include <pthread.h>
#include <stdalign.h>
#include <stdlib.h>

/* A worker of `batch` needs the most: the rows as JSON, the answer's text, and two lines of JSON
 * that each grow by doubling and are then copied. */
enum { COPIES = 12, ROW_EXTRA_BYTES = 16, FIXED_BYTES = 96 * 1024 };

static struct {
    pthread_mutex_t lock;
    char *bytes;
    size_t size, used;
    size_t pieces; /* in use; the space is reused once all are back */
} reserve = {.lock = PTHREAD_MUTEX_INITIALIZER};

void reserve_keep(const em_board *board) {
    const size_t row = (size_t)em_board_width(board) + ROW_EXTRA_BYTES;
    const size_t size = COPIES * row * (size_t)em_board_height(board) + FIXED_BYTES;
    pthread_mutex_lock(&reserve.lock);
    if (size > reserve.size && reserve.pieces == 0) {
        free(reserve.bytes);
        reserve.bytes = malloc(size);
        reserve.size = reserve.bytes ? size : 0;
    }
    pthread_mutex_unlock(&reserve.lock);
}

void *reserve_allocate(size_t size) {
    void *memory = malloc(size);
    if (memory)
        return memory;
    const size_t units = size / alignof(max_align_t) + 1;
    pthread_mutex_lock(&reserve.lock);
    if (units <= (reserve.size - reserve.used) / alignof(max_align_t)) {
        memory = reserve.bytes + reserve.used;
        reserve.used += units * alignof(max_align_t);
        reserve.pieces++;
    }
    pthread_mutex_unlock(&reserve.lock);
    return memory;
}

void reserve_free(void *memory) {
    pthread_mutex_lock(&reserve.lock);
    if ((uintptr_t)memory - (uintptr_t)reserve.bytes >= reserve.size)
        free(memory);
    else if (--reserve.pieces == 0)
        reserve.used = 0;
    pthread_mutex_unlock(&reserve.lock);
}
