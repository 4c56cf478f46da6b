package com.example;

import java.util.Map;
import org.apache.storm.task.TopologyContext;

public class Items extends ItemsBase {
    @Override
    protected void open(Map<String, Object> config, TopologyContext context) {
        // Open connections and files here, and keep them in transient fields.
    }

    @Override
    protected void next() {
        // emit(String item, Double price);
    }
}
