package shop;

import java.util.List;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@SpringBootApplication
@RestController
public class Shop {
    private final Products products;

    Shop(Products products) throws InterruptedException {
        this.products = products;
        products.save(new Product("kettle", 2400));
        awaitSupplier();
    }

    /** A wait to plant, with -Dsleep=MILLISECONDS. */
    private static void awaitSupplier() throws InterruptedException {
        Thread.sleep(Long.getLong("sleep", 0));
    }

    @GetMapping("/products")
    List<Product> products() {
        return products.findAll();
    }

    public static void main(String[] arguments) {
        SpringApplication.run(Shop.class, arguments);
    }
}
