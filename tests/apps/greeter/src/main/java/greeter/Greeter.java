package greeter;

import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.Map;

@Path("/hello")
public class Greeter {
    @GET
    public Map<String, String> hello() {
        return Map.of("greeting", "hello");
    }
}
