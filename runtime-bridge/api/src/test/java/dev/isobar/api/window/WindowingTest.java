package dev.isobar.api.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WindowingTest {
    private static final long MINUTE = 60_000;
    private static final long DAY = 1_440 * MINUTE;

    @ParameterizedTest
    @CsvSource({
        "Europe/Berlin, P1D, P1D, 2026-03-29T12:00+02:00, 2026-03-29T00:00+01:00, 2026-03-30T00:00+02:00",
        "Europe/Berlin, P1D, P1D, 2025-10-26T12:00+01:00, 2025-10-26T00:00+02:00, 2025-10-27T00:00+01:00",
        "Europe/Berlin, PT1H, PT1H, 2025-10-26T02:30+02:00, 2025-10-26T02:00+02:00, 2025-10-26T02:00+01:00",
        "Europe/Berlin, PT1H, PT1H, 2025-10-26T02:30+01:00, 2025-10-26T02:00+01:00, 2025-10-26T03:00+01:00",
        "Europe/Berlin, PT1H, PT1H, 2026-03-29T01:30+01:00, 2026-03-29T01:00+01:00, 2026-03-29T03:00+02:00",
        "Europe/Berlin, PT2H, PT2H, 2025-10-26T02:30+01:00, 2025-10-26T02:00+02:00, 2025-10-26T04:00+01:00",
        "Europe/Berlin, PT6H, PT6H, 2026-03-29T04:00+02:00, 2026-03-29T00:00+01:00, 2026-03-29T06:00+02:00",
        "Europe/Berlin, PT10M, PT1M, 2025-10-26T02:00+01:00, 2025-10-26T02:51+02:00, 2025-10-26T02:01+01:00",
        "Europe/Berlin, P7D, P1D, 2026-03-31T09:00+02:00, 2026-03-25T00:00+01:00, 2026-04-01T00:00+02:00",
        "Europe/Berlin, P1D, PT1H, 2025-10-26T23:30+01:00, 2025-10-26T00:00+02:00, 2025-10-27T00:00+01:00",
        "Europe/Berlin, P1D, PT1H, 2026-03-29T11:30+02:00, 2026-03-28T12:00+01:00, 2026-03-29T12:00+02:00",
        "Europe/Berlin, P1D, PT1H, 2026-03-30T01:30+02:00, 2026-03-29T03:00+02:00, 2026-03-30T02:00+02:00",
        "Asia/Kolkata, PT1H, PT1H, 2026-01-01T00:10+05:30, 2026-01-01T00:00+05:30, 2026-01-01T01:00+05:30",
        "+05:45, P1D, P1D, 1969-06-01T00:10+05:45, 1969-06-01T00:00+05:45, 1969-06-02T00:00+05:45",
        "Australia/Lord_Howe, PT1H, PT1H, 2024-04-07T01:45+10:30, 2024-04-07T01:00+11:00, 2024-04-07T02:00+10:30",
        "America/Havana, P1D, P1D, 2023-11-05T00:30-05:00, 2023-11-05T00:00-04:00, 2023-11-06T00:00-05:00",
        "America/Sao_Paulo, P1D, P1D, 2017-10-15T12:00-02:00, 2017-10-15T01:00-02:00, 2017-10-16T00:00-02:00",
        "Pacific/Apia, P1D, P1D, 2011-12-29T12:00-10:00, 2011-12-29T00:00-10:00, 2011-12-31T00:00+14:00"
    })
    void theFirstWindowOfATimeFollowsTheZonesClock(
            ZoneId zone, Duration size, Duration slide, OffsetDateTime time, OffsetDateTime start, OffsetDateTime end) {
        Windowing windowing = Windowing.of(size).sliding(slide).in(zone);

        long found = windowing.sliceEnd(time.toInstant().toEpochMilli());

        assertThat(Instant.ofEpochMilli(found)).isEqualTo(end.toInstant());
        assertThat(Instant.ofEpochMilli(windowing.start(found))).isEqualTo(start.toInstant());
    }

    @Test
    void aDayIsTheCalendarsInEveryZone() {
        for (String name : ZoneId.getAvailableZoneIds()) {
            ZoneId zone = ZoneId.of(name);
            Windowing days = Windowing.of(Duration.ofDays(1)).in(zone);
            Windowing hourly = days.sliding(Duration.ofHours(1));
            List<Long> midnights = LocalDate.of(2018, 1, 1)
                    .datesUntil(LocalDate.of(2019, 1, 1))
                    .map(day -> day.atStartOfDay(zone).toInstant().toEpochMilli())
                    .toList();
            List<Long> starts = midnights.subList(0, midnights.size() - 1);
            List<Long> ends = midnights.subList(1, midnights.size());

            assertThat(starts.stream().map(days::sliceEnd).toList()).as(name).isEqualTo(ends);
            assertThat(ends.stream().map(days::start).toList()).as(name).isEqualTo(starts);
            assertThat(ends.stream().map(hourly::start).toList()).as(name).isEqualTo(starts);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "Europe/Berlin, 2025-10-26",
        "Europe/Berlin, 2026-03-29",
        "Australia/Lord_Howe, 2024-04-07",
        "Australia/Lord_Howe, 2024-10-06",
        "America/Havana, 2023-11-05",
        "America/Sao_Paulo, 2017-10-15",
        "America/Sao_Paulo, 2018-02-18",
        "America/St_Johns, 2010-11-07",
        "Antarctica/Troll, 2023-10-29",
        "Pacific/Apia, 2011-12-30"
    })
    void slicesAreThoseThatWatchingTheClockGives(ZoneId zone, LocalDate change) {
        long around = change.atStartOfDay(ZoneOffset.UTC).toInstant().toEpochMilli();
        for (long minutes : List.of(1L, 7L, 20L, 30L, 45L, 60L, 90L, 120L, 360L, 1_440L)) {
            Slices slices = new Slices(minutes * MINUTE, zone);
            NavigableSet<Long> boundaries = watch(zone, slices.length(), around - 8 * DAY, around + 4 * DAY);
            List<Long> expected = new ArrayList<>();
            List<Long> found = new ArrayList<>();
            for (long time = around - 2 * DAY; time < around + 2 * DAY; time += MINUTE) {
                long floor = boundaries.floor(time);
                long threeBefore = boundaries.lower(boundaries.lower(boundaries.lower(floor)));
                expected.addAll(List.of(boundaries.higher(time - 1), boundaries.higher(time), floor, threeBefore));
                found.addAll(List.of(
                        slices.after(time - 1), slices.after(time), slices.upTo(time), slices.before(floor, 3)));
            }
            assertThat(found).as("%d minutes", minutes).isEqualTo(expected);

            Windowing days = new Windowing(Windowing.Kind.FIXED, DAY, slices, "", 0);
            if (DAY % slices.length() == 0) {
                NavigableSet<Long> ends = boundaries.tailSet(around - 2 * DAY, true);
                assertThat(ends.stream().map(days::start).toList()).isSorted().allMatch(boundaries::contains);
                assertThat(ends).allMatch(end -> days.start(end) < end);
            }
        }
    }

    /** Reads the clock each minute, and notes when it reaches the next multiple. */
    private static NavigableSet<Long> watch(ZoneId zone, long length, long from, long to) {
        NavigableSet<Long> boundaries = new TreeSet<>();
        long highest = clock(zone, from);
        for (long time = from; time < to; time += MINUTE) {
            long clock = clock(zone, time);
            if (clock(zone, time - MINUTE) + MINUTE - clock >= length) {
                highest = clock - MINUTE;
            }
            if (Math.floorDiv(clock, length) > Math.floorDiv(highest, length)) {
                boundaries.add(time);
            }
            highest = Math.max(highest, clock);
        }
        return boundaries;
    }

    private static long clock(ZoneId zone, long time) {
        return Instant.ofEpochMilli(time)
                .atZone(zone)
                .toLocalDateTime()
                .toInstant(ZoneOffset.UTC)
                .toEpochMilli();
    }
}
