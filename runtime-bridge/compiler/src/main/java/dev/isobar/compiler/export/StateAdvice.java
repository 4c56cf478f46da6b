package dev.isobar.compiler.export;

import dev.isobar.components.probe.protocol.ConfigKeys;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.StoreSettings;
import java.util.Optional;

/** Tells where an export keeps its checkpoints, since it has no cluster profile to supply a store. */
public final class StateAdvice {
    private StateAdvice() {}

    /** Empty for a topology with no checkpoints. It names no path of this machine, since an export's paths can change. */
    public static Optional<String> of(CheckedTopology checked) {
        if (checked.lacksStore()) {
            return Optional.of("It keeps checkpoints, and has no store for them. Set " + StoreSettings.URL.key()
                    + " and export again, or give storm jar a folder that all workers see: -c " + ConfigKeys.STATE_DIR
                    + "=/path");
        }
        return checked.stateStore()
                .map(store -> store.isBorrowed() && store.folder().isPresent()
                        ? "State is kept in a hidden folder beside the file of " + store.lender()
                                + ", since no store is named. All workers must then run on one machine."
                        : store.sentence());
    }
}
