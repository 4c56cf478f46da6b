package com.example;

import com.esotericsoftware.kryo.io.Input;
import java.util.Map;
import org.apache.storm.task.TopologyContext;

public class Auditor extends AuditorBase {
    @Override
    protected void prepare(Map<String, Object> config, TopologyContext context) {
        // Open connections and files here, and keep them in transient fields.
    }

    @Override
    protected void process(Input input) {
    }
}
