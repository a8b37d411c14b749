// Two soldiers fire at each other through a wall, until red steps out from behind it. The duel is
// recorded, and then replayed in a match that has no level.
// usage: aimstep_c_duel [RECORDING_TO_WRITE]
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "aimstep/interop/c_match.h"

enum { open_fire = 40, step_out = 70, last_tick = 600 };

static void fail(const char* reason) {
  fprintf(stderr, "%s\n", reason);
  exit(1);
}

static void must(const aimstep_match* match, aimstep_status status) {
  if (status != AIMSTEP_OK) fail(aimstep_match_last_error(match));
}

static aimstep_level* build_yard(void) {
  const float heights[] = {0, 0, 0, 0, 0.5F, 0, 0, 0, 0};
  const aimstep_height_field mound = {
      .size = sizeof mound, .columns = 3, .rows = 3, .heights = heights};
  aimstep_level_shape ground = {.size = sizeof ground,
                                .kind = AIMSTEP_LEVEL_HEIGHT_FIELD,
                                .position = {-30, -22, -0.5F},
                                .scale = {30, 30, 1}};
  const aimstep_level_shape wall = {.size = sizeof wall,
                                    .kind = AIMSTEP_LEVEL_BOX,
                                    .position = {0, 8, 1},
                                    .half_size = {1.5F, 0.25F, 2}};
  aimstep_level* yard = NULL;
  uint32_t id = 0;
  if (aimstep_level_create(&yard) || aimstep_level_add_height_field(yard, &mound, &ground.index) ||
      aimstep_level_add_shape(yard, &ground, &id) || aimstep_level_add_shape(yard, &wall, &id) ||
      aimstep_level_build(yard)) {
    fail(aimstep_level_last_error(yard));
  }
  return yard;
}

static aimstep_match* create(void) {
  aimstep_match* match = NULL;
  const aimstep_status status = aimstep_match_create(7, &match);
  if (status != AIMSTEP_OK) fail(aimstep_status_text(status));
  return match;
}

static uint32_t join(aimstep_match* match, uint32_t team, float y, float yaw) {
  const aimstep_player_entry entry = {
      .size = sizeof entry, .team = team, .feet = {0, y, 0}, .yaw = yaw};
  uint32_t id = 0;
  must(match, aimstep_match_join(match, &entry, &id));
  return id;
}

static void fight(aimstep_match* match, uint32_t player, uint32_t foe, int tick, float sidestep) {
  aimstep_input input = {.size = sizeof input, .aim_at = 1, .aim_at_entity = foe};
  input.buttons = AIMSTEP_BUTTON_AIM | (tick >= open_fire ? AIMSTEP_BUTTON_FIRE : 0);
  input.move.x = tick >= step_out ? sidestep : 0;
  must(match, aimstep_match_set_input(match, player, &input));
}

/// Returns whether anyone died.
static int step(aimstep_match* match) {
  int died = 0;
  aimstep_match_output output = {.size = sizeof output};
  must(match, aimstep_match_step(match, &output));
  for (uint32_t i = 0; i < output.event_count; ++i) {
    aimstep_match_event event = {.size = sizeof event};
    must(match, aimstep_match_get_event(match, i, &event));
    died |= event.kind == AIMSTEP_MATCH_EVENT_DIED;
    if (event.kind != AIMSTEP_MATCH_EVENT_DAMAGE) continue;
    printf("tick %" PRId64 ": %s hits zone %" PRIu32 " with weapon %" PRId32 " for %" PRId32
           ", leaving %" PRId32 "\n",
           event.tick, event.attacker == aimstep_player_id(0) ? "red" : "blue", event.zone,
           event.weapon, event.to_main, event.health);
  }
  if (output.tick < step_out && output.event_count > 0) fail("the wall gave no cover");
  return died;
}

static void report(aimstep_match* match, const char* name, uint32_t player) {
  aimstep_body body = {.size = sizeof body};
  aimstep_ammunition rifle = {.size = sizeof rifle};
  must(match, aimstep_match_get_body(match, player, &body));
  must(match, aimstep_match_get_ammunition(match, player, 0, &rifle));
  printf("%s: %" PRId32 " health, %" PRIu32 " hitboxes, %" PRId32 " rounds, %" PRId32 " spares\n",
         name, body.health, body.hitbox_count, rifle.rounds, rifle.spares);
}

static void write_file(const char* path, const void* bytes, uint32_t size) {
  FILE* file = fopen(path, "wb");
  if (file == NULL || fwrite(bytes, 1, size, file) != size || fclose(file) != 0) {
    perror(path);
    exit(1);
  }
}

int main(int argc, char** argv) {
  aimstep_match* match = create();
  aimstep_level* yard = build_yard();
  must(match, aimstep_match_set_level(match, yard));
  aimstep_level_destroy(yard);
  must(match, aimstep_match_set_kit(match, 0, "soldier"));
  const uint32_t red = join(match, 1, 0, 0);
  const uint32_t blue = join(match, 2, 16, 3.125F);
  must(match, aimstep_match_set_recording(match, AIMSTEP_RECORDING_RUN));

  for (int tick = 0, over = 0; !over; ++tick) {
    if (tick == last_tick) fail("nobody died");
    fight(match, red, blue, tick, 1);
    fight(match, blue, red, tick, 0);
    over = step(match);
  }
  report(match, "red", red);
  report(match, "blue", blue);
  uint64_t hash = 0;
  must(match, aimstep_match_get_hash(match, &hash));

  uint32_t size = 0;
  must(match, aimstep_match_get_recording_size(match, &size));
  void* recording = malloc(size);
  must(match, aimstep_match_save_recording(match, recording, size, &size));
  aimstep_match* viewer = create();
  aimstep_replay_result result = {.size = sizeof result};
  must(viewer, aimstep_match_replay(viewer, recording, size, NULL, NULL, &result));
  if (result.hash != hash) fail("the replay ended elsewhere");
  if (argc > 1) write_file(argv[1], recording, size);
  printf("%" PRId64 " ticks, hash %016" PRIx64 "\n", result.ticks, hash);

  free(recording);
  aimstep_match_destroy(viewer);
  aimstep_match_destroy(match);
  return 0;
}
