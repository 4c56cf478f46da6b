package dev.isobar.app.shell;

import dev.isobar.app.canvas.CanvasView;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.operate.letters.DeadLettersPane;
import dev.isobar.app.operate.monitor.Monitor;
import dev.isobar.app.operate.monitor.StateRequest;
import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.app.operate.trace.StatePane;
import dev.isobar.app.operate.trace.StoryPane;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.workflows.Workflows;
import dev.isobar.workflows.trace.Lead;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Tab;
import javafx.stage.Stage;

/** Connects the Path and State tabs, which are in the bottom pane only while they are in use. */
final class TraceWiring {
    private final Action lookInside;
    private final Action followLetter;
    private final ActivePage active;
    private final BottomPane bottom;
    private final ObservableValue<WatchedTopology> watched;
    private final ObservableValue<String> statefulCard;
    private final StoryPane story;
    private final StatePane state;
    private final Tab storyTab;
    private final Tab stateTab;

    TraceWiring(
            Stage stage,
            Workflows workflows,
            ActivePage active,
            BottomPane bottom,
            DeadLettersPane letters,
            Background background) {
        this.active = active;
        this.bottom = bottom;
        watched = active.monitor.flatMap(Monitor::last);
        story = new StoryPane(workflows.follower(), watched, background);
        state = new StatePane(workflows.stateFinder(), watched, background);
        storyTab = bottom.addWhile(story.isOpen(), "Path", story);
        stateTab = bottom.addWhile(state.isOpen(), "State", state);
        ObservableValue<LiveTopology> live = active.monitor.flatMap(Monitor::present);
        statefulCard = active.canvas
                .flatMap(CanvasView::selection)
                .map(Selection::onlyCard)
                .flatMap(card -> live.map(now ->
                        card.filter(id -> StateRequest.isOffered(now, id)).orElse(null)));
        lookInside = ActivePage.action("Look Inside State…", statefulCard, this::lookInside);
        ObservableValue<Lead> letter = letters.selectedLetter().map(listed -> Lead.Rejected.of(listed.letter()));
        followLetter = ActivePage.action("Follow Dead Letter", letter, this::follow);
        letters.offer(ActivePage.action("Follow", letter, this::follow).icon("fth-git-commit"));
        stage.addEventHandler(StateRequest.TYPE, request -> ActivePage.with(statefulCard, this::lookInside));
    }

    List<Action> actions() {
        return Stream.of(List.of(followLetter), story.actions(), List.of(lookInside, state.closing()))
                .flatMap(List::stream)
                .toList();
    }

    void follow(Lead lead) {
        ActivePage.with(
                watched,
                run -> ActivePage.with(active.canvas, canvas -> {
                    story.follow(run, canvas, lead);
                    bottom.show(storyTab);
                }));
    }

    private void lookInside(String card) {
        ActivePage.with(watched, run -> {
            state.open(run, card);
            bottom.show(stateTab);
        });
    }
}
