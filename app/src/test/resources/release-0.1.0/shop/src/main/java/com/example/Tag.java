package com.example;

import java.util.List;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;

public class Tag extends BaseBasicBolt {
    private String prefix;

    public Tag(StringBuilder prefix, int[] shelves) {
        this.prefix = prefix.toString() + shelves.length;
    }

    public void setLabel(String label) {
        prefix += label;
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("item"));
        declarer.declareStream("audit", true, new Fields("entry"));
    }

    @Override
    public void execute(Tuple tuple, BasicOutputCollector collector) {
        collector.emit(List.of(prefix + tuple.getString(0)));
    }
}
