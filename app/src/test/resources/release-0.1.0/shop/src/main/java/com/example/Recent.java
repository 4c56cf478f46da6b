package com.example;

import com.esotericsoftware.kryo.io.Input;
import java.util.List;
import java.util.Map;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.windowing.TupleWindow;

public class Recent extends RecentBase {
    @Override
    protected void prepare(Map<String, Object> config, TopologyContext context) {
        // Open connections and files here, and keep them in transient fields.
    }

    @Override
    protected void process(List<Input> inputs, TupleWindow window) {
        for (Input input : inputs) {
        }
    }
}
