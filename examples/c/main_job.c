// A rifle turns and fires at a wall. The run is then rewound to a snapshot and stepped again.
// usage: aimstep_c_example [EXPECTED_HASH]
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "aimstep/interop/c_api.h"

enum { mid_burst = 150, last_tick = 240 };

static void fail(const char* reason) {
  fprintf(stderr, "%s\n", reason);
  exit(1);
}

static void must(const aimstep_simulation* simulation, aimstep_status status) {
  if (status != AIMSTEP_OK) fail(aimstep_last_error(simulation));
}

static aimstep_simulation* create(void) {
  const aimstep_spawn spawn = {.size = sizeof spawn, .seed = 7};
  aimstep_simulation* simulation = NULL;
  const aimstep_status status = aimstep_create(&spawn, &simulation);
  if (status != AIMSTEP_OK) fail(aimstep_status_text(status));
  must(simulation, aimstep_set_weapon(simulation, 0, "assault_rifle"));

  const aimstep_shape ground = {
      .size = sizeof ground, .kind = AIMSTEP_SHAPE_PLANE, .normal = {0, 0, 1}};
  const aimstep_shape wall = {.size = sizeof wall,
                              .kind = AIMSTEP_SHAPE_BOX,
                              .center = {0, 25.5F, 5},
                              .half_size = {10, 0.5F, 5}};
  uint32_t id = 0;
  must(simulation, aimstep_add_shape(simulation, &ground, &id));
  must(simulation, aimstep_add_shape(simulation, &wall, &id));
  return simulation;
}

/// Steps the ticks from `first` up to `end`, and returns how many hits they had.
static int run(aimstep_simulation* simulation, int first, int end) {
  int hits = 0;
  for (int tick = first; tick < end; ++tick) {
    aimstep_input input = {.size = sizeof input, .buttons = AIMSTEP_BUTTON_AIM};
    if (tick >= 30 && tick < 90) input.look.x = 1.0F / 256;
    if (tick >= 120 && tick < 210) input.buttons |= AIMSTEP_BUTTON_FIRE;

    aimstep_output output = {.size = sizeof output};
    must(simulation, aimstep_step(simulation, &input, &output));
    for (uint32_t i = 0; i < output.event_count; ++i) {
      aimstep_event event = {.size = sizeof event};
      must(simulation, aimstep_get_event(simulation, i, &event));
      if (event.kind == AIMSTEP_EVENT_HIT) ++hits;
    }
  }
  return hits;
}

static uint64_t hash_of(aimstep_simulation* simulation) {
  uint64_t hash = 0;
  must(simulation, aimstep_get_hash(simulation, &hash));
  return hash;
}

int main(int argc, char** argv) {
  aimstep_simulation* simulation = create();
  const int early_hits = run(simulation, 0, mid_burst);

  uint32_t size = 0;
  must(simulation, aimstep_get_snapshot_size(simulation, &size));
  void* snapshot = malloc(size);
  must(simulation, aimstep_save(simulation, snapshot, size, &size));
  const int late_hits = run(simulation, mid_burst, last_tick);
  const uint64_t hash = hash_of(simulation);

  must(simulation, aimstep_load(simulation, snapshot, size));
  const int hits_again = run(simulation, mid_burst, last_tick);
  if (hits_again != late_hits || hash_of(simulation) != hash) fail("the rewound run differs");
  free(snapshot);
  aimstep_destroy(simulation);

  printf("%d hits, a snapshot of %" PRIu32 " bytes, hash %016" PRIx64 "\n", early_hits + late_hits,
         size, hash);
  if (early_hits + late_hits != 16) fail("1.5 s at 640 rounds a minute should be 16 hits");
  if (argc > 1 && hash != strtoull(argv[1], NULL, 16)) fail("that is not the expected hash");
  return 0;
}
