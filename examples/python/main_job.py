"""A rifle turns and fires at a wall. The run is then rewound to a snapshot and stepped again."""

import argparse
import os
import sys

from aimstep import AIM, BOX, FIRE, PLANE, Input, Shape, Simulation, Spawn, Vec3

MID_BURST, LAST_TICK = 150, 240


def run(simulation: Simulation, first: int, end: int) -> list[tuple[float, float]]:
    """Steps the ticks from `first` up to `end`, and returns where on the wall they hit."""
    hits = []
    for tick in range(first, end):
        controls = Input(buttons=AIM | (FIRE if 120 <= tick < 210 else 0))
        if 30 <= tick < 90:
            controls.look.x = 1 / 256
        for index in range(simulation.step(controls).event_count):
            event = simulation.event(index)
            if simulation.name_of(event) == "hit":
                hits.append((event.position.x, event.position.z))
    return hits


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", help="the path of libaimstep_c")
    parser.add_argument("expected_hash", nargs="?")
    arguments = parser.parse_args()

    with Simulation(os.path.abspath(arguments.library), Spawn(seed=7)) as simulation:
        simulation.set("tick_rate", 60)
        simulation.set_weapon(0, "assault_rifle")
        simulation.add_shape(Shape(kind=PLANE, normal=Vec3(0, 0, 1)))
        simulation.add_shape(Shape(kind=BOX, center=Vec3(0, 25.5, 5), half_size=Vec3(10, 0.5, 5)))

        early_hits = run(simulation, 0, MID_BURST)
        snapshot = simulation.save()
        late_hits = run(simulation, MID_BURST, LAST_TICK)
        final_hash = simulation.hash()

        simulation.load(snapshot)
        if run(simulation, MID_BURST, LAST_TICK) != late_hits or simulation.hash() != final_hash:
            sys.exit("the rewound run differs")

    hits = early_hits + late_hits
    if len(hits) != 16:
        sys.exit("1.5 s at 640 rounds a minute should be 16 hits")
    print(f"{len(hits)} hits, climbing {hits[-1][1] - hits[0][1]:.2f} m, hash {final_hash:016x}")
    if arguments.expected_hash and final_hash != int(arguments.expected_hash, 16):
        sys.exit("that is not the expected hash")


if __name__ == "__main__":
    main()
