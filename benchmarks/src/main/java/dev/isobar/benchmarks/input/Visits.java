package dev.isobar.benchmarks.input;

import java.io.Serializable;

/** Each user comes once, which brings the state to its full size, and after that they come at random. */
public record Visits(int users) implements Serializable {
    public int userNumber(long number) {
        return number < users ? (int) number : Noise.draw(number, 0, users);
    }

    public String user(long number) {
        return "user-" + userNumber(number);
    }
}
