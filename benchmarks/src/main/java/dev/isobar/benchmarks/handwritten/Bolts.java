package dev.isobar.benchmarks.handwritten;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.FailedException;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/** The stateless steps. A basic bolt anchors what it emits, and acks its input. */
final class Bolts {
    private static final Fields EVENT =
            new Fields("user_id", "page_id", "ad_id", "ad_type", "event_type", "event_time", "ip_address");

    private Bolts() {}

    static final class Parse extends BaseBasicBolt {
        private static final long serialVersionUID = 1;
        private static final ObjectMapper JSON = new ObjectMapper();

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(EVENT);
        }

        @Override
        public void execute(Tuple tuple, BasicOutputCollector collector) {
            try {
                JsonNode event = JSON.readTree(tuple.getString(0));
                collector.emit(new Values(
                        event.get("user_id").textValue(),
                        event.get("page_id").textValue(),
                        event.get("ad_id").textValue(),
                        event.get("ad_type").textValue(),
                        event.get("event_type").textValue(),
                        Instant.parse(event.get("event_time").textValue()).toEpochMilli(),
                        event.get("ip_address").textValue()));
            } catch (JsonProcessingException e) {
                throw new FailedException(e);
            }
        }
    }

    static final class Views extends BaseBasicBolt {
        private static final long serialVersionUID = 1;

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(EVENT);
        }

        @Override
        public void execute(Tuple tuple, BasicOutputCollector collector) {
            if (tuple.getString(4).equals("view")) {
                collector.emit(tuple.getValues());
            }
        }
    }

    static final class Project extends BaseBasicBolt {
        private static final long serialVersionUID = 1;

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("ad_id", "event_time"));
        }

        @Override
        public void execute(Tuple tuple, BasicOutputCollector collector) {
            collector.emit(new Values(tuple.getValue(2), tuple.getValue(5)));
        }
    }

    static final class Campaign extends BaseBasicBolt {
        private static final long serialVersionUID = 1;

        private final String file;
        private final Map<String, String> byAd = new HashMap<>();

        Campaign(String file) {
            this.file = file;
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("campaign_id", "event_time"));
        }

        @Override
        public void prepare(Map<String, Object> config, TopologyContext context) {
            byAd.putAll(AdCampaignsTopology.campaignsByAd(Path.of(file)));
        }

        @Override
        public void execute(Tuple tuple, BasicOutputCollector collector) {
            collector.emit(new Values(byAd.get(tuple.getString(0)), tuple.getValue(1)));
        }
    }
}
