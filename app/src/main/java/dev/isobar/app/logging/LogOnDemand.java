package dev.isobar.app.logging;

import org.apache.logging.slf4j.SLF4JServiceProvider;
import org.slf4j.ILoggerFactory;
import org.slf4j.IMarkerFactory;
import org.slf4j.helpers.BasicMarkerFactory;
import org.slf4j.helpers.NOPMDCAdapter;
import org.slf4j.spi.MDCAdapter;

/** Starts Log4j at the first warning. Its start loads a thousand classes, and most runs log nothing. */
public final class LogOnDemand implements org.slf4j.spi.SLF4JServiceProvider {
    private final IMarkerFactory markers = new BasicMarkerFactory();

    /** A lazy holder: Log4j starts when this class is first used. */
    private static final class Log4j {
        static final ILoggerFactory LOGGERS = start();

        private static ILoggerFactory start() {
            SLF4JServiceProvider provider = new SLF4JServiceProvider();
            provider.initialize();
            return provider.getLoggerFactory();
        }
    }

    /** Call it before anything asks for a logger. */
    public static void install() {
        System.setProperty("slf4j.provider", LogOnDemand.class.getName());
        // Otherwise SLF4J prints which provider it loaded.
        System.setProperty("slf4j.internal.verbosity", "warn");
    }

    @Override
    public ILoggerFactory getLoggerFactory() {
        return name -> new Warnings(name, () -> Log4j.LOGGERS.getLogger(name));
    }

    @Override
    public IMarkerFactory getMarkerFactory() {
        return markers;
    }

    @Override
    public MDCAdapter getMDCAdapter() {
        return new NOPMDCAdapter();
    }

    @Override
    public String getRequestedApiVersion() {
        return "2.0";
    }

    @Override
    public void initialize() {}
}
