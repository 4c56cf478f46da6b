package dev.isobar.compiler.simulation;

import java.io.IOException;

/** One worker's calls to one service, with all that can go wrong on the way. */
record Calls(World world, Worker worker, Fault outage) {
    /** A failure that the simulation has caused. */
    static final class Failure extends IOException {
        private static final long serialVersionUID = 1;

        Failure(String message) {
            super(message);
        }
    }

    interface Call<T> {
        T make() throws Failure;
    }

    <T> T read(Call<T> call) throws Failure {
        reach();
        T answer = call.make();
        travel();
        return answer;
    }

    <T> T write(Call<T> call) throws Failure {
        reach();
        killIf(Fault.KILL_BEFORE_WRITE);
        if (world.faults.strikes(Fault.WRITE_AFTER_FAILURE)) {
            world.time.after(world.random.nextInt(1_000), () -> makeUnheard(call));
            throw new Failure("timed out, and is still on its way");
        }
        T answer = call.make();
        killIf(Fault.KILL_AFTER_WRITE);
        if (world.faults.strikes(Fault.FAILURE_AFTER_WRITE)) {
            throw new Failure("the answer was lost");
        }
        travel();
        return answer;
    }

    private void makeUnheard(Call<?> call) {
        try {
            call.make();
        } catch (Failure refused) {
            world.note("a late write is refused: " + refused.getMessage());
        }
    }

    private void reach() throws Failure {
        travel();
        if (world.faults.isUnderWay(outage) || world.faults.strikes(Fault.FAILED_CALL)) {
            throw new Failure("the service is away");
        }
    }

    /** All other threads go on meanwhile, the caller's own executor among them. */
    private void travel() {
        if (world.time.canPass()) {
            if (world.faults.strikes(Fault.SLOW_CALL)) {
                world.time.pass(world.random.nextInt(150));
            } else if (world.faults.strikes(Fault.STALLED_CALL)) {
                world.time.pass(world.random.nextInt(5_000));
            }
        }
        if (!worker.isAlive()) {
            throw new Worker.Killed();
        }
    }

    private void killIf(Fault fault) {
        if (world.faults.strikes(fault)) {
            worker.die(fault.name());
            throw new Worker.Killed();
        }
    }
}
